#!/usr/bin/python3
"""Counts false alarms and found slowdowns, beside the U test of Google Benchmark's compare.py.

Each trial makes one of 27 benchmarks do 5% more work. Shakedown and the peer then judge the same two
programs, one after the other. The peer is compare.py's own code, from Debian's libbenchmark-tools,
on 9 repetitions of each program.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append("/usr/share/benchmark")
from gbench import report

CMAKE = """cmake_minimum_required(VERSION 3.22)
project(kernels CXX)
find_package(benchmark REQUIRED)
add_executable(kernels kernels.cpp)
target_link_libraries(kernels benchmark::benchmark)
enable_testing()
add_test(NAME starts COMMAND ${CMAKE_COMMAND} -E true)
"""

# The slowed benchmark is named in a file, so that a trial needs no compiler.
SOURCE = r"""#include <benchmark/benchmark.h>
#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <numeric>
#include <string>
using Numbers = std::vector<unsigned>;
const std::map<std::string, double (*)(const Numbers&)> kernels{
    {"sum", [](const Numbers& n) { return std::accumulate(n.begin(), n.end(), 0.0); }},
    {"roots", [](const Numbers& n) { double s = 0; for (auto x : n) s += std::sqrt(x + s); return s; }},
    {"hash", [](const Numbers& n) { unsigned h = 1; for (auto x : n) h = (h ^ x) * 16777619; return 1.0 * h; }},
    {"sort", [](const Numbers& n) { auto c = n; std::sort(c.begin(), c.end()); return 1.0 * c[0]; }},
    {"chase", [](const Numbers& n) { unsigned i = 0; for (auto x : n) i = n[(i + x) % n.size()]; return 1.0 * i; }},
    {"tree", [](const Numbers& n) { std::map<unsigned, int> m; for (auto x : n) ++m[x]; return 1.0 * m.size(); }},
    {"text", [](const Numbers& n) { std::string t; for (auto x : n) t += std::to_string(x); return 1.0 * t.size(); }},
    {"sines", [](const Numbers& n) { double s = 0; for (auto x : n) s += std::sin(x % 100); return s; }},
    {"divide", [](const Numbers& n) { unsigned q = 7; for (auto x : n) q = x / (q % 9 + 1); return 1.0 * q; }}};
int main(int argc, char** argv) {
    std::string slowed;
    std::ifstream("slowed") >> slowed;
    for (const auto& [kind, kernel] : kernels) {
        for (unsigned size : {32, 128, 512}) {
            const std::string name = kind + "/" + std::to_string(size);
            const int rounds = name == slowed ? 21 : 20;
            benchmark::RegisterBenchmark(name.c_str(), [=, kernel = kernel](benchmark::State& state) {
                Numbers numbers(size);
                for (unsigned i = 0; i < size; ++i) numbers[i] = i * 2654435761U >> 8;
                for (auto _ : state)
                    for (int i = 0; i < rounds; ++i) benchmark::DoNotOptimize(kernel(numbers));
            });
        }
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
"""


def output_of(*command, **options):
    return subprocess.run(command, text=True, capture_output=True, **options).stdout


def make_project(folder, min_time):
    command = ["${build}/kernels", f"--benchmark_min_time={min_time}"]
    recipe = {"benchmarks": [{"command": command, "format": "google-benchmark"}]}
    files = {"CMakeLists.txt": CMAKE, "kernels.cpp": SOURCE, "slowed": "none", "shakedown.json": json.dumps(recipe)}
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for words in ("init -q -b main", "add .", "-c user.name=bench -c user.email=bench@localhost commit -qm Start"):
        subprocess.run(["git", *words.split()], cwd=folder, check=True)


def by_shakedown(cli, project):
    """Returns the verdict of each benchmark, the seconds spent measuring, and the noise."""
    run = json.loads(output_of(cli, "compare", project, "--base", "main", "--json"))
    if len(run.get("benchmarks", [])) != 27:
        sys.exit(f"The run did not compare 27 benchmarks: {run}")
    seconds = next(stage["seconds"] for stage in run["stages"] if stage["name"] == "benchmarks")
    return {one["name"]: one["verdict"] for one in run["benchmarks"]}, seconds, run["noise"]["typical"]


def by_peer(program, folders, min_time):
    start = time.monotonic()
    flags = ["--benchmark_repetitions=9", "--benchmark_format=json", f"--benchmark_min_time={min_time}"]
    base, head = (json.loads(output_of(program, *flags, cwd=folder)) for folder in folders)
    seconds = time.monotonic() - start
    verdicts = {}
    for row in report.get_difference_report(base, head, utest=True):
        if row["utest"]:
            worse = statistics.median(pair["time"] for pair in row["measurements"]) > 0
            differs = row["utest"]["time_pvalue"] < 0.05
            verdicts[row["name"]] = ("slower" if worse else "faster") if differs else "unchanged"
    return verdicts, seconds


def summary(title, trials):
    alarms = sum(any(verdict in ("slower", "faster") for name, verdict in verdicts.items() if name != slowed)
                 for slowed, verdicts, _ in trials)
    of_slowed = [verdicts[slowed] for slowed, verdicts, _ in trials]
    wrong = of_slowed.count("unchanged") + of_slowed.count("faster")
    open_ = statistics.median(list(verdicts.values()).count("inconclusive") for _, verdicts, _ in trials)
    seconds = statistics.mean(seconds for _, _, seconds in trials)
    print(f"| {title} | {alarms} | {of_slowed.count('slower')} | {wrong} | {open_:g} | {seconds:.1f} s |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=lambda path: Path(path).resolve(), help="shakedown-cli")
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--min-time", default="0.01", help="seconds for one sample, for both tools")
    parser.add_argument("--load", action="store_true", help="keep every core busy compiling")
    parser.add_argument("--seed", type=int, default=1, help="chooses the slowed benchmarks")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project, plain = Path(scratch, "project"), Path(scratch, "plain")
        os.environ["SHAKEDOWN_HOME"] = f"{scratch}/home"
        for folder in (project, plain):
            make_project(folder, options.min_time)
        program = plain / "kernels"
        compile_ = ["c++", "-O3", "-DNDEBUG", "-std=c++17", plain / "kernels.cpp"]
        subprocess.run([*compile_, "-o", program, "-lbenchmark"], check=True)
        names = output_of(program, "--benchmark_list_tests").split()
        random.Random(options.seed).shuffle(names)
        again = ["sh", "-c", 'while "$@"; do :; done', "sh", *compile_, "-S", "-o", os.devnull]
        load = [subprocess.Popen(again) for _ in os.sched_getaffinity(0) if options.load]
        ours, theirs, noises = [], [], []
        try:
            for trial in range(options.trials):
                slowed = names[trial % len(names)]
                (project / "slowed").write_text(slowed, encoding="utf-8")
                verdicts, seconds, noise = by_shakedown(options.cli, project)
                ours.append((slowed, verdicts, seconds))
                noises.append(noise)
                theirs.append((slowed, *by_peer(program, (plain, project), options.min_time)))
                print(f"{slowed}: {verdicts[slowed]} in {seconds:.1f} s, noise {noise:.1%}; "
                      f"the peer took {theirs[-1][2]:.1f} s", file=sys.stderr)
        finally:
            for process in load:
                process.terminate()
    print(f"{options.trials} trials; noise {statistics.median(noises):.1%}\n")
    print("| Method | Trials with a false alarm | Found | Called unchanged or faster | Inconclusive | Time |")
    print("|---|---|---|---|---|---|")
    summary("Shakedown", ours)
    summary("compare.py", theirs)


if __name__ == "__main__":
    main()
