#include "process/programs.h"
#include "support/suite.h"
#include "support/test_stage.h"

using namespace shakedown;

namespace {

/// These suites of fixtures/gtest_cases.cpp as the entry “unit”.
Entry unit(const QString& filter, const QString& more = {}) {
    const Command program{companionProgram("gtest_cases"), {"--gtest_filter=" + filter}};
    return {"unit", program.withArguments(more.split(' ', Qt::SkipEmptyParts))};
}

Run runCases(const QString& filter, const QString& more = {}, double timeout = 0) {
    return TestStage().run({unit(filter, more)}, {.timeout = timeout});
}

} // namespace

class GoogleCasesTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureHasItsValuesPlaceAndOwnOutput() {
        TestStage stage;
        const Run run = stage.run({unit("Mixed.*")});
        QCOMPARE(outline(run), "failed: Mixed.Fails=failed/assertion Mixed.Passes=passed "
                               "Mixed.Skips=skipped/requested");
        const TestResult test = testNamed(run, "Mixed.Fails");
        QCOMPARE(test.id.entry, "unit");
        QCOMPARE(test.failure.expected + " " + test.failure.actual, "4 5");
        VERIFY_CONTAINS(test.failure.file, "gtest_cases.cpp");
        QVERIFY(test.failure.line > 0);
        VERIFY_CONTAINS(stage.textOf(test.output), "only Fails prints this");
        QVERIFY(!stage.textOf(testNamed(run, "Mixed.Passes").output).contains("Fails"));
        QCOMPARE(testNamed(run, "Mixed.Skips").failure.message, "needs a GPU");
    }

    void crashFailsOnlyTheRunningCase() {
        const Run run = runCases("Crash.*");
        QCOMPARE(outline(run),
                 "failed: Crash.After=passed Crash.Before=passed Crash.Here=failed/crash");
        VERIFY_CONTAINS(testNamed(run, "Crash.After").caveat, "new process");
        QCOMPARE(run.entries["unit"].status, Status::Failed);
    }

    void exitingHalfwayWithZeroIsNotAPass() {
        QCOMPARE(outline(runCases("Quit.*")),
                 "failed: Quit.After=failed/assertion Quit.Here=failed/incomplete");
    }

    void aTimeOutNamesTheCaseThatHung() {
        QCOMPARE(outline(runCases("Hang.*", {}, 8)),
                 "failed: Hang.After=passed Hang.Here=failed/timeout");
    }

    void aBrokenGpuContextFailsOnlyTheCaseThatBrokeIt() {
        QCOMPARE(
            outline(runCases("Gpu.*")),
            "failed: Gpu.Breaks=failed/assertion Gpu.Innocent=passed Gpu.Wrong=failed/assertion");
    }

    void aCaseThatPrintsItsOwnSuccessStillFails() {
        QCOMPARE(outline(runCases("Forge.*")), "failed: Forge.Success=failed/assertion");
    }

    void printedMarkersDoNotInventCases() {
        QCOMPARE(outline(runCases("Imitate.*")), "passed: Imitate.Markers=passed");
    }

    void parameterisedCasesKeepTheirNames() {
        QCOMPARE(outline(runCases("Small/*")),
                 "failed: Small/Sizes.AreEven/0=passed Small/Sizes.AreEven/1=failed/assertion");
    }

    void aLaterRepeatDoesNotUndoAFailure() {
        QCOMPARE(outline(runCases("Flaky.*", "--gtest_repeat=2")),
                 "failed: Flaky.FailsTheFirstTime=failed/assertion");
    }

    void aBadExitCodeAfterGreenCasesFails() {
        QCOMPARE(outline(runCases("Good.First*", "7")),
                 "failed: Good.First=passed unit=failed/exit-code");
    }

    void aProgramThatIgnoresItsFailuresPassesWithACaveat() {
        const Run run = runCases("Mixed.*", "0");
        QCOMPARE(outline(run), "passed: unit=passed");
        VERIFY_CONTAINS(testNamed(run, "unit").caveat, "printed failing cases");
    }

    void noCasesOrOnlySkipsIsNotGreen() {
        QCOMPARE(outline(runCases("Absent.*")), "error/no-tests: unit=passed/no-cases");
        QCOMPARE(outline(runCases("Mixed.Skips", "--gtest_brief=1")),
                 "error/no-tests: unit=passed/no-cases");
        QCOMPARE(outline(runCases("Mixed.Skips")),
                 "error/all-skipped: Mixed.Skips=skipped/requested");
    }
};

SHAKEDOWN_SUITE(GoogleCasesTest)
#include "google_cases_test.moc"
