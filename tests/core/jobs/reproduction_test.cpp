#include "formats/json.h"
#include "jobs/ci/evidence_import.h"
#include "jobs/ci/likeness.h"
#include "jobs/ci/reproduce.h"
#include "jobs/ci/survey.h"
#include "model/verdict.h"
#include "process/files.h"
#include "reports/markdown_report.h"
#include "support/ci_projects.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

constexpr const char* ctestStep = "ctest --test-dir build";
constexpr const char* wrongSum = "sum.cpp:12: error: the sum is wrong";

QString tipOf(const Scratch& repository, const QString& ref = "HEAD") {
    return repository.git("rev-parse " + ref).trimmed();
}

QString logOfSum(const Scratch& repository) {
    return writeCiLog(tipOf(repository), ctestStep,
                      ctestFailure("sum", QString("/home/runner/work/r/r/") + wrongSum));
}

QString failingSum(const QString& condition = "false") {
    return shellTest("sum", condition + " || { echo " + wrongSum + "; exit 1; }");
}

QString googleOutput(const QString& name, const QString& result) {
    return QString("[==========] Running 1 test from 1 test suite.\n[----------] 1 test from A\n[ "
                   "RUN      ] %1\n"
                   "[ %2 ] %1 (0 ms)\n[----------] 1 test from A (0 ms total)\n"
                   "[==========] 1 test from 1 test suite ran. (0 ms total)\n")
        .arg(name, result);
}

QString answersOf(const Run& run) {
    QStringList parts;
    for (const FailureAnswer& answer : run.reproduction.value_or(Reproduction()).answers) {
        parts << answer.name + ": " + summaryOf(answer);
    }
    return parts.join("; ");
}

Contrast contrastNamed(const Run& run, const QString& name) {
    const QList<Contrast>& all = run.reproduction.value().contrasts;
    const auto found = std::ranges::find(all, name, &Contrast::name);
    return found == all.end() ? Contrast() : *found;
}

QString writeReport(const QString& cases) {
    const QString path = newFolder() + "/results.xml";
    writeFile(path, ("<testsuite name=\"s\">" + cases + "</testsuite>").toUtf8());
    return path;
}

QString failedCase(const QString& name) {
    return QString(R"(<testcase name="%1" classname="%1"><failure message="%2"/></testcase>)")
        .arg(name, wrongSum);
}

Run importedFrom(const QString& file) {
    return importEvidence({}, {file}, {}, [](const Progress&) {}).at(0);
}

std::pair<int, Json> askCli(const QStringList& arguments) {
    const Captured result =
        capture({companionProgram("shakedown-cli"), arguments + QStringList{"--json"}}, {});
    return {result.end.code, parseJson(result.output)};
}

} // namespace

class ReproductionTest : public QObject {
    Q_OBJECT

private slots:
    void theFailureComesBackAtTheLogsCommit() {
        const Scratch repository(ctestWorkflow(failingSum()));
        const QString log = logOfSum(repository);
        const QString tested = tipOf(repository);
        repository.commit(project(shellTest("sum", "true")));
        const Run run = reproduceLog(repository, log);
        QCOMPARE(run.head.value().commit, tested);
        QCOMPARE(headlineOf(run).sentence, "Reproduced: sum fails here too, with the same message");
        VERIFY_CONTAINS(markdownReport(run, {}), "Reproduced, with the same message");
    }

    void theSameFileIsImportedOnce() {
        const QString file = writeReport(failedCase("once"));
        const QString first = importedFrom(file).id;
        QCOMPARE(importedFrom(file).id, first);
        writeFile(file, readFile(file).replace("once", "anew"));
        const Run changed = importedFrom(file);
        QVERIFY(changed.id != first);
        QCOMPARE(changed.tests.at(0).id.name, "anew");
    }

    void anotherMessageIsNotTheSameFailure() {
        const Scratch repository(
            ctestWorkflow(shellTest("sum", "echo io.cpp:3: cannot open the data; exit 1")));
        VERIFY_CONTAINS(headlineOf(reproduceLog(repository, logOfSum(repository))).sentence,
                        "Not the same failure");
    }

    void withoutAMessageTheLastLinesAreCompared() {
        const Scratch repository(ctestWorkflow(shellTest("sum", "echo it is 10; exit 1")));
        const auto after = [&repository](const QString& printed) {
            return answersOf(reproduceLog(repository, writeCiLog(tipOf(repository), ctestStep,
                                                                 ctestFailure("sum", printed))));
        };
        QCOMPARE(after("it is 10"), "sum: Reproduced, with the same message");
        QCOMPARE(after("it is 1"), "sum: Fails here too, with another message");
        QCOMPARE(after(""), "sum: Fails here too");
    }

    void aPassIsTriedAgainAndSetAgainstCi() {
        const Scratch repository(
            ctestWorkflow(failingSum("echo >> tries"), {"name: Tune, run: sudo sysctl -w a=1"}));
        const Run run = reproduceLog(repository, logOfSum(repository));
        QCOMPARE(headlineOf(run).sentence, "Not reproduced in 3 tries: sum passes here");
        QCOMPARE(readFile(run.workspace + "/build/tries"), "\n\n\n");
        QCOMPARE(contrastNamed(run, "Skipped steps").here, "Tune");
        QVERIFY(contrastNamed(run, "$MODE").differs);
        QVERIFY(!contrastNamed(run, "Commit").differs);
        QCOMPARE(contrastNamed(run, "Tests").here, "1");
    }

    void aFailureOnALaterTryCounts() {
        const Scratch repository(ctestWorkflow(failingSum("mkdir once 2>/dev/null")));
        const Run run = reproduceLog(repository, logOfSum(repository));
        QCOMPARE(answersOf(run), "sum: Reproduced on try 2, with the same message");
        QCOMPARE(outline(run), "failed: sum=failed/flaky");
    }

    void whatDidNotRunIsNeitherGreenNorReproduced_data() {
        QTest::addColumn<QString>("cmake");
        QTest::addColumn<QStringList>("first");
        QTest::newRow("absent") << shellTest("other", "true") << QStringList();
        QTest::newRow("disabled") << shellTest("other", "true") +
                                         shellTest("sum", "true", "DISABLED ON")
                                  << QStringList();
        QTest::newRow("not built") << "add_test(NAME sum COMMAND no-such-program)\n"
                                   << QStringList();
        QTest::newRow("earlier failure") << failingSum() << QStringList("run: exit 1");
        QTest::newRow("passes in another step")
            << shellTest("sum", "true")
            << QStringList{"run: cmake -B debug && cd debug && ctest", "run: exit 1"};
    }

    void whatDidNotRunIsNeitherGreenNorReproduced() {
        QFETCH(QString, cmake);
        QFETCH(QStringList, first);
        const Scratch repository(ctestWorkflow(cmake, first));
        const Run run = reproduceLog(repository, logOfSum(repository));
        QCOMPARE(answersOf(run), "sum: Not run");
        QVERIFY(run.verdict != Verdict::Passed);
    }

    void aCaseMustBeSeenToRun_data() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("here");
        QTest::addColumn<QString>("answer");
        QTest::newRow("passes") << "cuda" << googleOutput("A.Gpu", "      OK")
                                << "Not reproduced in 3 tries";
        QTest::newRow("skipped") << "cuda" << googleOutput("A.Gpu", " SKIPPED") << "Not run";
        QTest::newRow("filtered out") << "cuda" << googleOutput("A.Cpu", "      OK") << "Not run";
        QTest::newRow("of another program")
            << "cpu" << googleOutput("A.Gpu", "      OK") << "Not run";
    }

    void aCaseMustBeSeenToRun() {
        QFETCH(QString, entry);
        QFETCH(QString, here);
        QFETCH(QString, answer);
        const Scratch repository(
            overlaid(ctestWorkflow(shellTest(entry, "cat ../printed")), {{"printed", here}}));
        const QString log = writeCiLog(tipOf(repository), ctestStep,
                                       ctestFailure("cuda", googleOutput("A.Gpu", " FAILED ")));
        QCOMPARE(answersOf(reproduceLog(repository, log)), "A.Gpu: " + answer);
    }

    void aRunnerThatOnlyCountsMustCountAsMany() {
        const QString script = "python3 -m pytest -q";
        const Scratch repository(
            overlaid(workflowWith({"run: /usr/bin/" + script}),
                     {{"test_a.py", "def test_a(): pass\ndef test_b(): pass\n"}}));
        const auto after = [&](int passed) {
            const QString output =
                QString("F.%1 [100%]\n=== FAILURES ===\n___ test_a ___\nE   assert 0\n"
                        "=== short test summary info ===\nFAILED test_a.py::test_a - assert 0\n1 "
                        "failed, %2 passed in 0.01s")
                    .arg(QString(passed - 1, '.'))
                    .arg(passed);
            return headlineOf(reproduceLog(repository, writeCiLog(tipOf(repository),
                                                                  "/usr/bin/" + script, output)))
                .sentence;
        };
        VERIFY_CONTAINS(after(1), "nothing shows test_a.py::test_a to fail here");
        VERIFY_CONTAINS(after(2), "Not answered");
    }

    void ofTwoLikeStepsTheOneThatFailsAnswers() {
        const Scratch repository(
            ctestWorkflow(failingSum("test -n \"$LAX\""),
                          {"run: cmake -B build", QString("env: {LAX: 1}, run: ") + ctestStep}));
        QCOMPARE(answersOf(reproduceLog(repository, logOfSum(repository))),
                 "sum: Reproduced, with the same message");
    }

    void aPassInAnotherStepDoesNotAnswer() {
        const Scratch repository(
            overlaid(project(shellTest("sum", "true")),
                     workflowWith({"run: cmake -B debug && cd debug && ctest", "run: ./absent"})));
        const QString log =
            writeCiLog(tipOf(repository), "./absent", ctestFailure("sum", wrongSum));
        QCOMPARE(answersOf(reproduceLog(repository, log)), "sum: Not run");
    }

    void aTryInASpoiltWorkspaceReproducesNothing() {
        const Scratch repository(ctestWorkflow(shellTest("sum", "mkdir once")));
        const Run run = reproduceLog(repository, logOfSum(repository));
        QCOMPARE(answersOf(run), "sum: Not reproduced in 1 try");
        QCOMPARE(run.notes.back().diagnosis.code, "not-repeatable");
    }

    void numbersInAMessageCount() {
        QCOMPARE(comparable("C:\\a\\r\\sum.cpp:3: at 0x7ffc12345678 in 3 ms", {}),
                 comparable("/my dir/r/sum.cpp:3: at 0x55aa12345678 in 41 ms", "/my dir/r"));
        QVERIFY(comparable("only 3/100 match", {}) != comparable("only 99/100 match", {}));
        QVERIFY(comparable("crc is 0xdeadbeef", {}) != comparable("crc is 0x00000000", {}));
        QCOMPARE(endsAlike({}, {"lint: command not found", "Exit code 127"}, {}), false);
    }

    void aPaddedLogReadsAsACleanOne() {
        const QString log = writeCiLog(QString(40, 'b'), ctestStep, ctestFailure("sum", wrongSum));
        const Run clean = importedFrom(log);
        writeFile(log, readFile(log).replace("\n", "    \n").replace("log -1", "log\xc2\xa0-1"));
        QVERIFY(importedFrom(log).imported == clean.imported);
        QCOMPARE(outline(importedFrom(log)), outline(clean));
    }

    void aPullRequestIsMergedAgain() {
        const Scratch repository(ctestWorkflow(failingSum("test ! -e ../a -o ! -e ../b")));
        repository.branch("change", {{"a", "a"}});
        const QString base = repository.commit({{"b", "b"}});
        const QString head = tipOf(repository, "change");
        const QString log =
            writeCiLog("HEAD is now at 1234567 Merge " + head + " into " + base +
                           "\n[command]/usr/bin/git log -1 --format=%H\n1234567" + QString(33, 'a'),
                       ctestStep, ctestFailure("sum", wrongSum));
        const Run run = reproduceLog(repository, log);
        QCOMPARE(answersOf(run), "sum: Reproduced, with the same message");
        QCOMPARE(run.head.value().merge.value().intoCommit, base);
        QVERIFY(!run.head->fromFork);
        std::ignore = repository.git("branch -D change");
        QVERIFY(reproduceLog(repository, log).head.value().fromFork);
    }

    void aCommitThatIsGoneIsSaidToBe() {
        const Scratch repository(ctestWorkflow(failingSum()));
        const QString log = writeCiLog(QString(40, 'b'), ctestStep, ctestFailure("sum", wrongSum));
        QCOMPARE(errorCodeOf([&] { reproduceLog(repository, log); }), "unknown-commit");
    }

    void aBuildErrorIsReproducedAsItsStep() {
        const Scratch repository(overlaid(workflowWith({"name: Build, run: cc -c a.c"}),
                                          {{"a.c", "int a = missing;\n"}}));
        const auto after = [&repository](const QString& error) {
            return answersOf(reproduceLog(repository, writeCiLog(tipOf(repository), "cc -c a.c",
                                                                 "a.c:1:9: error: " + error)));
        };
        QCOMPARE(after("‘missing’ undeclared here (not in a function)"),
                 "Build: Reproduced, with the same message");
        QCOMPARE(after("expected a declaration"), "Build: Fails here too, with another message");
    }

    void theJobIsFoundByNameThenByItsScript() {
        const Scratch repository(ctestWorkflow(failingSum()));
        repository.commit(
            {{".github/workflows/docs.yml", workflowWith({"run: make html"}).first()}});
        const RunRequest request{.project = repository.path(),
                                 .ci =
                                     CiRequest{.evidence = importedFrom(logOfSum(repository)).id}};
        QCOMPARE(surveyCi(request, WithSteps::No, {}, {}).likely, QStringList(onlyJob));
    }

    void aResultFileAloneRunsItsTestsByTheRecipe() {
        const Scratch repository(
            project(failingSum() + shellTest("fine", "true") + shellTest("unasked", "false")));
        const Run run = reproduceLog(
            repository, writeReport(failedCase("sum") + failedCase("fine") + failedCase("gone")),
            {});
        QCOMPARE(answersOf(run), "sum: Reproduced, with the same message; fine: Not reproduced in "
                                 "3 tries; gone: Not run");
        QCOMPARE(run.totals.total(), 2);
        VERIFY_CONTAINS(headlineOf(run).sentence, "Partly reproduced: 1 of the 3");
    }

    void findingTheCauseVariesWhatPassed() {
        const Scratch repository(ctestWorkflow(failingSum("test -z $TZ")));
        const ScopedVariable zone("TZ", "");
        const Run first = reproduceLog(repository, logOfSum(repository));
        int ends = 0;
        const Run run = findCiCause(requestToFindCause(first),
                                    [&ends](const Event& event) {
                                        ends += std::holds_alternative<RunFinished>(event) ? 1 : 0;
                                    },
                                    {});
        QCOMPARE(run.findings.at(0).origin, Origin::Environment);
        QCOMPARE(ends, 1);
    }

    void importedResultsAreNeverAFalseGreen() {
        QCOMPARE(outline(importedFrom(writeReport(R"(<testcase name="a"/>)"))), "passed: a=passed");
        QCOMPARE(importedFrom(writeReport(R"(<testcase name="a"><skipped/></testcase>)")).verdict,
                 Verdict::Measured);
        const QString passing =
            "Test project /b\n    Start 1: a\n1/2 Test #1: a ....   Passed    0.01 sec\n";
        QCOMPARE(codeOfError(importedFrom(writeCiLog(QString(40, 'b'), "make", passing))),
                 "step-failed");
        const QString cut = newFolder() + "/cut.log";
        writeFile(cut, passing.toUtf8());
        QCOMPARE(outline(importedFrom(cut)), "error/cut-short: a=passed");
    }

    void theCommandLineListsImportsAndReproduces() {
        const Scratch repository(
            ctestWorkflow(failingSum(), {"name: Packages, run: sudo apt-get install cmake"}));
        const auto [listed, list] = askCli({"ci", "list", repository.path()});
        QCOMPARE(listed, 0);
        QCOMPARE(textOf(list["jobs"][0], "id"), onlyJob);
        QCOMPARE(textOf(list["jobs"][0]["steps"][1], "action"), "skip");
        const QString log = logOfSum(repository);
        const auto [imported, results] = askCli({"import", log});
        QCOMPARE(imported, 0);
        QCOMPARE(textOf(results["tests"][0], "file"), "sum.cpp");
        const auto [ran, run] = askCli({"ci", "run", repository.path(), "--log", log});
        QCOMPARE(ran, 1);
        QCOMPARE(textOf(run, "job"), "test");
        QCOMPARE(jsonText(run["reproduction"]["reproduced"]), R"(["sum"])");
        QCOMPARE(askCli({"ci", "run", repository.path(), "--job", onlyJob, "--skip", "Test"}).first,
                 3);
        QCOMPARE(askCli({"ci", "run", repository.path(), "--job", onlyJob, "--skip", "99"}).first,
                 2);
        QCOMPARE(askCli({"import", writeReport({})}).first, 2);
        repository.write({{".github/workflows/bad.yml", "jobs: [\n"}});
        const auto [broken, problems] = askCli({"ci", "list", repository.path()});
        QCOMPARE(broken, 2);
        VERIFY_CONTAINS(textOf(problems["diagnoses"][0], "summary"), "bad.yml:");
    }
};

SHAKEDOWN_SUITE(ReproductionTest)
#include "reproduction_test.moc"
