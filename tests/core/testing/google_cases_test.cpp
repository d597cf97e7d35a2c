#include "jobs/project.h"
#include "process/files.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Run runCases(const QString& filter, const QString& more = {}, const RunRequest& request = {}) {
    return Scratch(project(googleTest("unit", filter, more))).run(request);
}

QString outputOfCase(const Run& run, const QString& name) {
    const LogSpan span = testNamed(run, name).output;
    return readFile(runFolder(dataHome(), run.id) + "/" + span.file)
        .mid(span.begin, span.end - span.begin);
}

} // namespace

class GoogleCasesTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureHasItsValuesPlaceAndOwnOutput() {
        const Run run = runCases("Mixed.*");
        QCOMPARE(outline(run), "failed: Mixed.Fails=failed/assertion Mixed.Passes=passed "
                               "Mixed.Skips=skipped/requested");
        const TestResult test = testNamed(run, "Mixed.Fails");
        QCOMPARE(test.id.entry, "unit");
        QCOMPARE(test.failure.expected + " " + test.failure.actual, "4 5");
        VERIFY_CONTAINS(test.failure.file, "gtest_cases.cpp");
        QVERIFY(test.failure.line > 0);
        VERIFY_CONTAINS(outputOfCase(run, "Mixed.Fails"), "only Fails prints this");
        QVERIFY(!outputOfCase(run, "Mixed.Passes").contains("Fails"));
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
        QCOMPARE(outline(runCases("Hang.*", {}, {.timeout = 3})),
                 "failed: Hang.After=skipped/not-started Hang.Here=failed/timeout");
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

    void aFilterPicksCasesWithinWhatTheEntryDeclares() {
        QCOMPARE(outline(runCases("Good.*:Mixed.*", {}, {.filter = "*.?a*s"})),
                 "failed: Mixed.Fails=failed/assertion Mixed.Passes=passed");
        QCOMPARE(outline(runCases("Good.*", {}, {.filter = "Mixed.*"})),
                 "error/no-matching-tests:");
    }

    void aFilterLeftInTheShellHidesNothing() {
        const Scratch repository(project(googleTest("unit", "Mixed.*")));
        const ScopedVariable shards("GTEST_TOTAL_SHARDS", "3");
        const ScopedVariable shard("GTEST_SHARD_INDEX", "0");
        QCOMPARE(repository.run().totals.total(), 3);
    }
};

SHAKEDOWN_SUITE(GoogleCasesTest)
#include "google_cases_test.moc"
