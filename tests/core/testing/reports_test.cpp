// TAP, JUnit files, and reports that are missing, cut off or ambiguous.
#include "process/files.h"
#include "process/programs.h"
#include "support/suite.h"
#include "support/test_stage.h"

using namespace shakedown;

namespace {

Run runTap(const QString& output, const QString& code = "0") {
    return TestStage().run({{.name = "t",
                             .command = child({"print", output, "exit", code}),
                             .framework = Framework::Tap}});
}

Entry writing(const QString& report) {
    return {.name = "t",
            .command = child({"write", "out.xml", report}),
            .framework = Framework::JUnit,
            .report = "out.xml"};
}

const QString passingReport = "<testsuite><testcase classname='A' name='one'/></testsuite>";

} // namespace

class ReportsTest : public QObject {
    Q_OBJECT

private slots:
    void tapDecidesEvenWithExitCodeZero() {
        const Run run = runTap(
            "1..4\r\nok 1 - a\nnot ok 2 - b\n#   at t/x.t line 7.\n#  got: '5'\n#  expected: '4'\n"
            "not ok 3 - c # SKIP no GPU\n    not ok 1 - inner\nnot ok 4 - d # TODO later\n");
        QCOMPARE(outline(run),
                 "failed: a=passed b=failed/assertion c=skipped/requested d=skipped/requested");
        QCOMPARE(testNamed(run, "b").failure.file, "t/x.t");
        QCOMPARE(testNamed(run, "b").failure.line, 7);
    }

    void tapThatIsNotWholeFails() {
        for (const char* output :
             {"1..2\nok 1 - a\n", "ok 1 - a\n", "1..1\nok 1 - a\nBail out! No disk\n",
              "1..2\nok 1 - a\nok 1 - a\n", "hello\n"}) {
            QCOMPARE(testNamed(runTap(output), "t").reason, Reason::Incomplete);
        }
        QCOMPARE(outline(runTap("1..1\nok 1 - a\n", "3")), "failed: a=passed t=failed/exit-code");
        QCOMPARE(outline(runTap("1..0 # no GPU\n")), "error/all-skipped: t=skipped/requested");
    }

    void aJUnitFileDecidesEvenWithExitCodeZero() {
        TestStage stage;
        const Run run = stage.run({writing(
            "<testsuites><testsuite><testcase name='a'/><testcase name='a' file='x.py' line='3'>"
            "<failure message='wrong'/><system-out>printed</system-out></testcase>"
            "<testcase name='b'><skipped/></testcase></testsuite></testsuites>")});
        QCOMPARE(outline(run), "failed: a (2)=failed/assertion a=passed b=skipped/requested");
        const TestResult test = testNamed(run, "a (2)");
        QCOMPARE(test.failure.message + " " + test.failure.file, "wrong x.py");
        VERIFY_CONTAINS(stage.textOf(test.output), "printed");
    }

    void aJUnitFileThatIsCutOffMissingOrOldFails() {
        QCOMPARE(outline(TestStage().run({writing(passingReport.chopped(5))})),
                 "failed: A.one=passed t=failed/incomplete");
        QCOMPARE(outline(TestStage().run(
                     {writing("<testsuite failures='1'><testcase name='a'/></testsuite>")})),
                 "failed: a=passed t=failed/incomplete");
        TestStage stage;
        Entry entry = writing(passingReport);
        QCOMPARE(outline(stage.run({entry})), "passed: A.one=passed");
        entry.command = child({"print", "forgot the report"});
        const Run run = stage.run({entry});
        QCOMPARE(outline(run), "failed: t=failed/incomplete");
        VERIFY_CONTAINS(run.tests[0].failure.message, "wrote no report");
        VERIFY_CONTAINS(stage.textOf(run.tests[0].output), "forgot the report");
    }

    void twoCasesWithOneNameBothCount() {
        const Entry twins{"t", {companionProgram("doctest_cases"), {"--no-skip", "-tc=Twin"}}};
        QCOMPARE(outline(TestStage().run({twins})),
                 "failed: Twin (2)=failed/assertion Twin=passed");
        const Entry whole{"t", {companionProgram("doctest_cases"), {"--no-skip"}}};
        QCOMPARE(testNamed(TestStage().run({whole}, {.entries = {"t"}, .cases = {"Twin (2)"}}),
                           "Twin (2)")
                     .reason,
                 Reason::Assertion);
    }

    void anUnknownProgramGetsNoGuessedFlags() {
        TestStage stage;
        const Run run = stage.run({{"t", child({"args", "own"})}},
                                  {.repetition = {.shuffle = true, .seed = 1}});
        QCOMPARE(stage.textOf(run.tests.at(0).output), "[own]");
    }

    void aProgramThatCannotBeListedFailsWithItsOutput() {
        TestStage stage;
        const Entry broken{.name = "broken",
                           .command = child({"print", "no driver", "exit", "1"}),
                           .framework = Framework::GoogleTest};
        const Run run = stage.run({broken, {"Good.One", child({})}}, {.filter = "Good.*"});
        QCOMPARE(outline(run), "failed: Good.One=passed broken=failed/not-started");
        VERIFY_CONTAINS(stage.textOf(testNamed(run, "broken").output), "no driver");
    }

    void aDeclaredFrameworkThatNeverReportsFails() {
        QCOMPARE(
            outline(TestStage().run(
                {{.name = "t", .command = child({"exit", "0"}), .framework = Framework::Catch2}})),
            "failed: t=failed/incomplete");
    }
};

SHAKEDOWN_SUITE(ReportsTest)
#include "reports_test.moc"
