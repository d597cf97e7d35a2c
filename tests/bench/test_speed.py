#!/usr/bin/env python3
"""Times whole Shakedown commands beside cmake and ctest, with nothing to rebuild.

Each figure is the median of rounds in which Shakedown and its peer take turns. Run it on a quiet
Linux machine with a Release build. It exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

JOBS = "2"
CASES = """#include <gtest/gtest.h>
struct Trivial : testing::Test {
    void TestBody() override { EXPECT_EQ(2 + 2, 4); }
};
int main(int argc, char** argv) {
    for (int i = 0; i < COUNT; ++i) {
        testing::RegisterTest(("Suite" + std::to_string(i / 100)).c_str(),
                              ("Case" + std::to_string(i)).c_str(), nullptr, nullptr, __FILE__,
                              __LINE__, [] { return new Trivial; });
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
"""
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(cases CXX)
enable_testing()
find_package(GTest REQUIRED)
include(GoogleTest)
add_executable(cases cases.cpp)
target_compile_definitions(cases PRIVATE COUNT=%d)
target_link_libraries(cases GTest::gtest)
gtest_discover_tests(cases DISCOVERY_TIMEOUT 600)
"""


@dataclass
class Sample:
    seconds: float
    megabytes: float  # Of the largest process.


def run(*command, folder=None):
    """Fails unless the command succeeds, so that no figure is that of a broken run."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read()[-3000:].decode(errors='replace')}")
    return Sample(seconds, usage.ru_maxrss / 1024)


def in_turns(rounds, *actions):
    samples = zip(*([action() for action in actions] for _ in range(rounds)))
    return [Sample(statistics.median(one.seconds for one in ones), max(one.megabytes for one in ones))
            for ones in samples]


def commit(folder):
    run("git", "add", "--all", folder=folder)
    run("git", "-c", "user.name=Bench", "-c", "user.email=bench@localhost", "commit", "-m", "Bench",
        folder=folder)


class Project:
    def __init__(self, folder, options):
        self.folder = folder
        self.build = folder.with_name(folder.name + "-build")
        self.defines = options.define
        self.command = [options.cli, "run", folder, "-j", JOBS]
        self.command += [f"--define={pair}" for pair in self.defines]

    def shakedown(self, *more):
        return run(*self.command, *more)

    def tests_passed(self):
        report = subprocess.run([*self.command, "--json"], capture_output=True, check=True).stdout
        return json.loads(report)["totals"]["passed"]

    def clean_build(self):
        run("rm", "-rf", self.build)
        steps = [run("cmake", "-G", "Ninja", "-S", self.folder, "-B", self.build,
                     *(f"-D{pair}" for pair in self.defines)), self.build_and_test()]
        return Sample(sum(step.seconds for step in steps), 0)

    def ctest(self):
        return run("ctest", "-j", JOBS, "--no-tests=error", folder=self.build)

    def build_and_test(self):
        return Sample(run("cmake", "--build", self.build, "-j", JOBS).seconds + self.ctest().seconds, 0)


def generated(scratch, count, options):
    folder = scratch / f"cases{count}"
    run("git", "init", folder)
    (folder / "cases.cpp").write_text(CASES)
    (folder / "CMakeLists.txt").write_text(PROJECT % count)
    commit(folder)
    project = Project(folder, argparse.Namespace(cli=options.cli, define=[]))
    if project.tests_passed() != count:
        sys.exit(f"Shakedown did not pass all {count} cases.")
    return project


def many_cases(scratch, options):
    small, large = generated(scratch, 5000, options), generated(scratch, 50000, options)
    small.clean_build()
    peer, quick, exact, tenfold = in_turns(options.rounds, small.ctest, small.shakedown,
                                           lambda: small.shakedown("--exact"), large.shakedown)
    yield "5,000 cases, against ctest", quick, peer, "20x faster", quick.seconds * 20 <= peer.seconds
    yield "the same with --exact", exact, peer, "no slower", exact.seconds <= peer.seconds
    yield (f"50,000 cases in {tenfold.megabytes:.0f} MB, against 5,000", tenfold, quick,
           "12x the time, 300 MB", tenfold.seconds <= 12 * quick.seconds and tenfold.megabytes < 300)


def real_project(scratch, options):
    project = Project(scratch / "real", options)
    run("git", "clone", options.project, project.folder)
    run("git", "checkout", "-b", "bench-first", folder=project.folder)
    project.clean_build()
    project.shakedown()
    peer, ours = in_turns(options.rounds, project.build_and_test, project.shakedown)
    yield ("whole programs, against build and ctest", ours, peer, "5% + 0.2 s",
           ours.seconds <= 1.05 * peer.seconds + 0.2)

    # Every source differs on the other branch, so going back compiles them all again.
    run("git", "checkout", "-b", "bench-second", folder=project.folder)
    for path in project.folder.rglob("*"):
        if path.suffix in (".c", ".cc", ".cpp", ".cxx") and path.is_file():
            path.write_bytes(path.read_bytes() + b"\nextern int second_branch;\n")
    commit(project.folder)
    run("git", "checkout", "bench-first", folder=project.folder)
    clean, _, back = in_turns(options.rounds, project.clean_build,
                              lambda: project.shakedown("--ref", "bench-second"),
                              lambda: project.shakedown("--ref", "bench-first"))
    yield "back to a branch, against a clean build", back, clean, "10x faster", back.seconds * 10 <= clean.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=os.path.abspath, help="the path of shakedown-cli")
    parser.add_argument("--project", help="measure on this CMake repository, not on generated cases")
    parser.add_argument("--define", action="append", default=[], metavar="K=V", help="for --project")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SHAKEDOWN_HOME"] = scratch + "/home"
        measure = real_project if options.project else many_cases
        for work, ours, peer, target, met in measure(Path(scratch), options):
            print(f"{work:44} {ours.seconds:7.2f} s {peer.seconds:7.2f} s  "
                  f"{peer.seconds / ours.seconds:6.2f}x  {target}: {'met' if met else 'MISSED'}", flush=True)
            missed = missed or not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
