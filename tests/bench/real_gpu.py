#!/usr/bin/env python3
"""Holds the smoke checks to their targets on a real NVIDIA GPU: real_gpu.py PATH/TO/shakedown-probe

Needs nvcc and the probe, but no Qt. Exits with 1 if a check fails or a target is missed.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_SECONDS = 3
MOST_DEVIATION = 0.1


def ask(probe, *words):
    lines = subprocess.run([probe, *words], text=True, stdout=subprocess.PIPE).stdout.splitlines()
    return json.loads([line for line in lines if line.startswith(("[{", '{"'))][-1])


def plain_copy():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "plain_copy"
        subprocess.run(["nvcc", "-O2", Path(__file__).with_name("plain_copy.cu"), "-o", program], check=True)
        run = subprocess.run([program], text=True, capture_output=True)
    if run.returncode != 0:
        sys.exit(f"The plain copy failed: {run.stderr.strip()}")
    return float(run.stdout)


def meets_targets(probe, api, uuid, reference):
    listing = ask(probe, "list", api)
    matches = [index for index, device in enumerate(listing["devices"]) if device["uuid"][-36:] == uuid]
    if not matches:
        print(f"{api}: does not list the card. {listing.get('error', '')}")
        return False
    start = time.monotonic()
    checks = ask(probe, "smoke", api, str(matches[0]))
    seconds = time.monotonic() - start
    if not checks[-1]["passed"]:
        print(f"{api}: fails at {checks[-1]['name']}: {checks[-1].get('detail', 'it did not finish')}")
        return False
    values = {check["unit"]: check["value"] for check in checks if "value" in check}
    deviation = values["GB/s"] / reference - 1
    print(f"{api}: {seconds:.2f} s, {values['GB/s']:.0f} GB/s ({deviation:+.1%}), {values['µs']:.1f} µs")
    return seconds < MOST_SECONDS and abs(deviation) <= MOST_DEVIATION


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    probe = sys.argv[1]
    reference = plain_copy()
    card = ask(probe, "list", "cuda")["devices"][0]
    print(f"{card['name']}, {card['driver']}: a plain copy moves {reference:.0f} GB/s")
    results = [meets_targets(probe, api, card["uuid"][-36:], reference) for api in ("cuda", "opencl", "vulkan")]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
