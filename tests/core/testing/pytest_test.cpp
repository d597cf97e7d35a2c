#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/test_stage.h"

using namespace shakedown;

namespace {

const QByteArray cases = "import ctypes, os, pytest, time\n"
                         "@pytest.mark.parametrize('text', ['a b::é'])\n"
                         "def test_odd(text): pass\n"
                         "def test_fails():\n"
                         "    print('only this prints')\n"
                         "    assert 2 + 3 == 4\n"
                         "def test_skips(): pytest.skip('needs a GPU')\n"
                         "def test_here():\n"
                         "    print('test_a.py::test_ghost PASSED')\n"
                         "    exec(os.environ.get('FAULT', ''))\n"
                         "def test_later(): pass\n";

Run runPytest(TestStage& stage, const RunRequest& request = {}, const QStringList& arguments = {}) {
    writeFile(stage.path() + "/test_a.py", cases);
    return stage.run({{"py", {findProgram("pytest", {}), arguments}}}, request);
}

} // namespace

class PytestTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureHasItsValuesPlaceAndOwnOutput() {
        TestStage stage;
        const Run run = runPytest(stage);
        QCOMPARE(run.totals.passed, 3);
        const TestResult test = testNamed(run, "test_a.py::test_fails");
        QCOMPARE(test.failure.file, "test_a.py");
        QCOMPARE(test.failure.line, 6);
        VERIFY_CONTAINS(test.failure.message, "== 4");
        VERIFY_CONTAINS(stage.textOf(test.output), "only this prints");
        VERIFY_CONTAINS(testNamed(run, "test_a.py::test_skips").failure.message, "needs a GPU");
    }

    void anExceptionFromALibraryPointsAtTheProjectsLine() {
        TestStage stage;
        const Run run = runPytest(stage, {.environment = {{"FAULT", "os.environ['absent']"}}});
        const Failure failure = testNamed(run, "test_a.py::test_here").failure;
        QCOMPARE(failure.file, "test_a.py");
        QCOMPARE(failure.line, 10);
    }

    void oneCaseRunsAlone() {
        TestStage stage;
        const Run filtered = runPytest(stage, {.filter = "*test_odd*"});
        QCOMPARE(filtered.totals.total(), 1);
        QCOMPARE(
            outline(runPytest(stage, {.entries = {"py"}, .cases = {filtered.tests[0].id.name}})),
            outline(filtered));
    }

    void aListedCaseThatDoesNotRunFails() {
        TestStage stage;
        writeFile(stage.path() + "/test_b.py", "import pytest, uuid\n@pytest.mark.parametrize('x', "
                                               "[uuid.uuid4().hex])\ndef test_new(x): pass");
        const Run run = runPytest(stage, {.exclusions = {"*test_fails"}});
        QCOMPARE(run.totals.failed, 1);
        VERIFY_CONTAINS(outline(run), "]=failed/not-started");
    }

    void aFaultFailsOnlyTheRunningCase() {
        const QMap<QString, Reason> faults{{"ctypes.string_at(0)", Reason::Crash},
                                           {"os._exit(0)", Reason::Incomplete},
                                           {"time.sleep(600)", Reason::Timeout}};
        for (const auto& [fault, reason] : faults.asKeyValueRange()) {
            TestStage stage;
            const Run run = runPytest(
                stage,
                {.timeout = reason == Reason::Timeout ? 8.0 : 0, .environment = {{"FAULT", fault}}},
                {"-s"});
            QCOMPARE(testNamed(run, "test_a.py::test_here").reason, reason);
            QCOMPARE(testNamed(run, "test_a.py::test_later").status, Status::Passed);
            QCOMPARE(run.totals.total(), 5);
        }
    }

    void aFileThatCannotBeImportedIsAFailureNotAShorterList() {
        TestStage stage;
        writeFile(stage.path() + "/test_b.py", "import absent_module\n");
        VERIFY_CONTAINS(testNamed(runPytest(stage), "test_b.py").failure.message, "absent_module");
        QCOMPARE(outline(runPytest(stage, {.filter = "*later"})), "failed: py=failed/not-started");
    }

    void aPythonProjectNeedsNoRecipeAndTestsItsOwnSources() {
        const ScopedVariable path("PATH", "/usr/bin:" + qEnvironmentVariable("PATH"));
        const Scratch repository(
            Files{{"pyproject.toml", "\n"},
                  {"src/mine/__init__.py", "four = 4"},
                  {"tests/test_it.py", "import mine\ndef test_four(): assert mine.four == 4"}});
        repository.branch("bad", {{"src/mine/__init__.py", "four = 5"}});
        QCOMPARE(outline(repository.run()), "passed: tests/test_it.py::test_four=passed");
        QCOMPARE(repository.run({.ref = "bad"}).verdict, Verdict::Failed);
    }
};

SHAKEDOWN_SUITE(PytestTest)
#include "pytest_test.moc"
