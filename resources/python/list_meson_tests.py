"""Writes a Meson build's tests as JSON. Run it as: meson runpython THIS BUILD_FOLDER OUTPUT

`meson introspect` leaves out should_fail and the default test setup, which both decide verdicts.
"""
import json
import os
import pickle
import sys

from mesonbuild import build


def in_suites(test, suites):
    for own in test.suite:
        project, _, suite = own.partition(":")
        if any(wanted in (own, project, suite, project + ":", ":" + suite) for wanted in suites):
            return True
    return False


def describe(test, setup):
    environment = dict(os.environ)
    command = test.fname + test.cmd_args
    if test.fname[0].endswith(".jar"):
        command = ["java", "-jar"] + command
    runnable = True
    if test.is_cross_built and test.needs_exe_wrapper and test.cmd_is_exe:
        runnable = test.exe_wrapper is not None
        command = (test.exe_wrapper.get_command() if runnable else []) + command
    timeout = test.timeout or 0
    if setup:
        environment = setup.env.get_env(environment)
        command = (setup.exe_wrapper or []) + command
        timeout *= setup.timeout_multiplier
    environment = test.env.get_env(environment)
    if test.extra_paths:
        environment["PATH"] = os.pathsep.join(test.extra_paths + [environment["PATH"]])
    return {
        "name": test.name,
        "labels": [suite.partition(":")[2] or suite for suite in test.suite],
        "command": command,
        "folder": test.workdir or "",
        "environment": {k: v for k, v in environment.items() if os.environ.get(k) != v},
        "unset": [name for name in os.environ if name not in environment],
        "timeout": timeout,
        "should_fail": bool(getattr(test, "expected_fail", None) or getattr(test, "should_fail", None)),
        "parallel": test.is_parallel,
        "priority": test.priority,
        "protocol": str(test.protocol),
        "runnable": runnable,
        "excluded": bool(setup) and in_suites(test, setup.exclude_suites),
    }


def main(folder, output):
    with open(os.path.join(folder, "meson-private", "meson_test_setup.dat"), "rb") as file:
        tests = pickle.load(file)
    project = build.load(folder)
    setup = project.test_setups.get(project.test_setup_default_name)
    with open(output, "w", encoding="utf-8") as file:
        json.dump([describe(test, setup) for test in tests], file)


main(*sys.argv[1:])
