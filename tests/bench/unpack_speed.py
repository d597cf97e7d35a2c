#!/usr/bin/env python3
"""Times unpack() beside bsdtar for each format, and reports the peak memory of both.

Each figure is the median of rounds in which the two take turns, and the trees they make are compared.
Run it on Linux with a Release build of transfer_once, and folders of 100 MB or more. It exits with 1
if a target is missed.
"""

import argparse
import functools
import hashlib
import http.server
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

FORMATS = ["zip", "nupkg", "tar.gz", "tar.xz", "tar.zst", "7z"]
MOST_RATIO = 1.3
MOST_MEGABYTES = 100
HUGE_BYTES = 4_500_000_000


@dataclass
class Sample:
    wall: float
    cpu: float  # User and system.
    megabytes: float
    output: str


def measured(*command):
    """Through GNU time, as the peak of this script's own child would start from the script's size."""
    with tempfile.NamedTemporaryFile("r") as report:
        output = subprocess.run(["time", "-f", "%e %U %S %M", "-o", report.name, *command],
                                check=True, text=True, stdout=subprocess.PIPE).stdout
        wall, user, system, kibibytes = map(float, report.read().split())
    return Sample(wall, user + system, kibibytes * 1024 / 1e6, output.strip())


def pack(source, archive):
    """At each format's usual level. NuGet's archive has the two files by which it is known."""
    command = ["bsdtar", "-c", "-a", "-f", archive]
    extra = []
    if archive.suffix == ".nupkg":
        command = ["bsdtar", "-c", "--format", "zip", "-f", archive]
        names = ["libstdc%2B%2B", "sample.nuspec", "[Content_Types].xml"]
        for name in names:
            (archive.parent / name).touch()
        extra = ["-C", archive.parent, *names]
    subprocess.run([*command, "-C", source.parent, source.name, *extra], check=True)


def compare(program, archive, top, rounds):
    """Prints a row, and returns whether it meets the targets."""
    ours, theirs = archive.parent / "ours", archive.parent / "theirs"
    commands = {ours: [program, "unpack", archive, ours],
                theirs: ["bsdtar", "-x", "--no-same-owner", "--no-same-permissions", "-f", archive, "-C", theirs]}
    samples = {ours: [], theirs: []}
    for turn in range(rounds):
        for folder in (ours, theirs)[::-1 if turn % 2 else 1]:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            os.sync()
            samples[folder].append(measured(*commands[folder]))
    subprocess.run(["diff", "-r", "-q", "--no-dereference", ours / top, theirs / top], check=True)
    row, met = f"{top:12} {archive.name.partition('.')[2]:8}", True
    for figure in ("wall", "cpu"):
        own, peer = (statistics.median(getattr(one, figure) for one in samples[side]) for side in samples)
        row += f"  {figure} {own:6.2f} s / {peer:6.2f} s = {own / peer:.2f}"
        met = met and own / peer <= MOST_RATIO
    own, peer = (max(one.megabytes for one in samples[side]) for side in samples)
    print(f"{row}  peak {own:.0f} MB / {peer:.0f} MB", flush=True)
    for folder in samples:
        shutil.rmtree(folder)
    archive.unlink()
    return met and own < MOST_MEGABYTES


def make_huge(folder):
    """Each megabyte starts with its own number, so that one in the wrong place shows."""
    folder.mkdir()
    digest = hashlib.sha256()
    with open(folder / "file", "wb") as file:
        for number in range(HUGE_BYTES // 10**6):
            block = (b"%d" % number).ljust(10**6, b".")
            file.write(block)
            digest.update(block)
    return digest.hexdigest()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def download(program, folder, expected):
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        copy = folder.parent / "copy"
        sample = measured(program, "download", f"http://127.0.0.1:{server.server_port}/file", copy)
        server.shutdown()
    subprocess.run(["cmp", folder / "file", copy], check=True)
    copy.unlink()
    print(f"download of {HUGE_BYTES:,} bytes  wall {sample.wall:.1f} s  cpu {sample.cpu:.1f} s  "
          f"peak {sample.megabytes:.0f} MB  SHA-256 {'right' if sample.output == expected else 'WRONG'}", flush=True)
    return sample.output == expected and sample.megabytes < MOST_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of transfer_once")
    parser.add_argument("folders", type=Path, nargs="*", help="what to pack: try small files, and large ones")
    parser.add_argument("--formats", nargs="+", default=FORMATS)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--huge", action="store_true", help="also one file of 4.5 GB, once; takes 14 GB of disk")
    options = parser.parse_args()
    program = options.program.resolve()
    if not options.folders and not options.huge:
        parser.error("give a folder or --huge")
    print("Shakedown / bsdtar")
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        cases = [(folder.resolve(), ending, options.rounds) for folder in options.folders for ending in options.formats]
        if options.huge:
            huge = Path(scratch) / "huge"
            met.append(download(program, huge, make_huge(huge)))
            cases += [(huge, ending, 1) for ending in ("zip", "tar.gz", "tar.zst")]
        for source, ending, rounds in cases:
            archive = Path(scratch) / f"sample.{ending}"
            pack(source, archive)
            met.append(compare(program, archive, source.name, rounds))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
