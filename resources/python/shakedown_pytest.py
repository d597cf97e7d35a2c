"""A pytest plugin that tells Shakedown of each test as it starts and ends, one JSON line each."""

import json
import os
import random

import pytest


def pytest_addoption(parser):
    group = parser.getgroup("shakedown")
    group.addoption("--shakedown-report", help="append events to this file")
    group.addoption("--shakedown-case", action="append", default=[], help="run only this test")
    group.addoption("--shakedown-list", action="store_true", help="print each test's id")
    group.addoption("--shakedown-seed", type=int, help="shuffle the tests")


def pytest_configure(config):
    trace = os.environ.get("SHAKEDOWN_GPU_TRACE")
    if trace and hasattr(config, "workerinput"):
        with open(trace, "a", encoding="utf-8") as file:
            file.write("overlap 0\n")
    # Under pytest-xdist the workers' reports reach the first process.
    if config.option.shakedown_report and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    wanted = set(config.option.shakedown_case)
    if wanted:
        # A file that could not be imported stands for all its tests.
        items[:] = [item for item in items
                    if item.nodeid in wanted or item.nodeid.split("::")[0] in wanted]
    if config.option.shakedown_seed:
        random.Random(config.option.shakedown_seed).shuffle(items)


def pytest_collection_finish(session):
    if session.config.option.shakedown_list:
        for item in session.items:
            print("\nshakedown-case: " + item.nodeid)


class Reporter:
    def __init__(self, config):
        self.root = str(config.rootdir)
        self.start = os.getcwd()
        self.file = open(config.option.shakedown_report, "a", encoding="utf-8")
        self.results = {}
        self.waiting = {}
        self.tell(event="session")

    def tell(self, **fields):
        self.file.write(json.dumps(fields) + "\n")
        self.file.flush()

    def place_of(self, report, crash):
        """The deepest line of the project's own, as an exception may come from any library."""
        frames = getattr(getattr(report.longrepr, "reprtraceback", None), "reprentries", [])
        places = [getattr(frame, "reprfileloc", None) for frame in reversed(frames)] + [crash]
        for place in filter(None, places):
            path = os.path.normpath(os.path.join(self.start, str(place.path)))
            own = path.startswith(self.root + os.sep) and "site-packages" not in path
            if place is crash or (own and os.path.isfile(path)):
                return {"file": path, "line": place.lineno}
        return {}

    def add(self, report):
        result = self.results.setdefault(report.nodeid, {"status": "passed", "seconds": 0})
        result["seconds"] += getattr(report, "duration", 0)
        result["printed"] = "".join("--- %s ---\n%s\n" % part for part in report.sections)
        if report.failed and result["status"] != "failed":
            crash = getattr(report.longrepr, "reprcrash", None)
            result.update(status="failed", trace=report.longreprtext,
                          message=crash.message if crash else report.longreprtext[-2000:])
            result.update(self.place_of(report, crash))
        elif report.skipped and result["status"] == "passed":
            skip = report.longrepr[2] if isinstance(report.longrepr, tuple) else None
            expected = "Expected to fail. " + getattr(report, "wasxfail", "")
            result.update(status="skipped", message=skip or expected.strip())

    def finish(self, name):
        result = self.results.pop(name)
        printed = result.pop("trace", "") + "\n" + result.pop("printed")
        for key, text in (("printed", printed), ("message", result.get("message", ""))):
            result[key] = text[-100000:].encode("utf-8", "replace").decode("utf-8")
        self.waiting.pop(name, None)
        self.tell(event="result", name=name, **result)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.add(report)
            self.finish(report.nodeid)

    def pytest_collection_finish(self, session):
        self.waiting = dict.fromkeys(item.nodeid for item in session.items)

    def pytest_runtest_logstart(self, nodeid):
        self.tell(event="start", name=nodeid)

    def pytest_runtest_logreport(self, report):
        self.add(report)
        if report.when not in ("setup", "call"):
            self.finish(report.nodeid)

    def pytest_sessionfinish(self, exitstatus):
        # After -x or an import error the rest is known not to have run, and pytest has failed.
        if exitstatus != 0:
            for name in self.waiting:
                if name not in self.results:
                    self.tell(event="unreached", name=name)
        if exitstatus != 0 or not self.waiting:
            self.tell(event="end")
