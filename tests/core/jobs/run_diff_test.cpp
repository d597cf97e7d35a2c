#include "formats/json.h"
#include "jobs/project.h"
#include "jobs/run_diff.h"
#include "model/verdict.h"
#include "process/programs.h"
#include "reports/text_report.h"
#include "support/checks.h"
#include "support/saved_runs.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

Run diffOf(SavedRun base, SavedRun head) {
    const QTemporaryDir home;
    const ScopedVariable moved("SHAKEDOWN_HOME", home.path());
    base.id = "base";
    head.id = "head";
    saveRun(home.path(), "p", base);
    saveRun(home.path(), "p", head);
    return diffSavedRuns("base", "head");
}

QStringList codesOfNotes(const Run& run) {
    QStringList codes;
    for (const Note& note : run.notes) {
        codes << note.diagnosis.code;
    }
    return codes;
}

/// The exit code, then the verdict and a diagnosis's code, or the ids of the runs listed.
QString cliOutput(const QStringList& arguments) {
    const Captured result = capture({.program = companionProgram("shakedown-cli"),
                                     .arguments = arguments + QStringList{"--json"}},
                                    {});
    const Json json = parseJson(result.output);
    QStringList words{QString::number(result.end.code), textOf(json, "verdict")};
    for (const Json& diagnosis : member(json, "diagnoses")) {
        words << textOf(diagnosis, "code");
    }
    for (const Json& run : member(json, "runs")) {
        words << textOf(run, "id");
    }
    return words.join(' ').simplified();
}

} // namespace

class RunDiffTest : public QObject {
    Q_OBJECT

private slots:
    void testsAreNewlyFailingFixedOrStillFailing() {
        const Run diff = diffOf({.events = {passing("a"), failing("b"), failing("c")}},
                                {.events = {failing("a"), passing("b"), failing("c")}});
        QCOMPARE(diff.verdict, Verdict::Failed);
        const TestChanges changes = diff.changes.value();
        QCOMPARE(changes.newlyFailing, (QList<TestId>{{"a", "a"}}));
        QCOMPARE(changes.fixed, (QList<TestId>{{"b", "b"}}));
        QCOMPARE(changes.stillFailing, (QList<TestId>{{"c", "c"}}));
    }

    void benchmarksAreWeakerEvidenceAndNeverGreen() {
        const Run diff = diffOf({.events = {passing("t"), measured("a", 10), measured("b", 10)}},
                                {.events = {passing("t"), measured("a", 13), measured("b", 10)}});
        QCOMPARE(diff.verdict, Verdict::Measured);
        const Benchmark slower = *std::ranges::find(diff.benchmarks, "a", &Benchmark::name);
        QCOMPARE(slower.verdict, BenchmarkVerdict::Slower);
        QCOMPARE(slower.evidence, Evidence::Unpaired);
        QVERIFY(std::abs(slower.change.value().estimate - 0.3) < 0.01);
        QCOMPARE(codesOfNotes(diff), QStringList("separate-runs"));
        VERIFY_CONTAINS(runText(diff), "weaker evidence");
        QVERIFY(!headlineOf(diff).sentence.contains("No test ran"));
    }

    void otherHardwareDriverOrBuildTypeIsCalledOut() {
        const auto on = [](const char* device, const char* driver, const char* type) {
            return SavedRun{.events = {Target{.id = "cpu", .device = device, .driver = driver},
                                       Fact{buildTypeFact, type}, passing("t")}};
        };
        const Run diff = diffOf(on("Old", "1", "Debug"), on("New", "2", "Release"));
        QCOMPARE(diff.notes.at(1).diagnosis.evidence,
                 (QStringList{"Hardware: Old · CPU → New · CPU", "Driver: 1 → 2",
                              "Build type: Debug → Release"}));
        QCOMPARE(diff.baseTarget.value().device, "Old");
    }

    void whatOnlyOneRunHasIsNotCalledNewOrGone() {
        const Run diff =
            diffOf({.verdict = Verdict::Cancelled}, {.events = {failing("t"), measured("b", 1)}});
        QVERIFY(!diff.changes);
        QCOMPARE(diff.benchmarks.at(0).verdict, BenchmarkVerdict::Measured);
        QCOMPARE(diff.notes.back().diagnosis.remedy,
                 "1 test did not run in the base. The base has no benchmarks. The base did not "
                 "finish: its verdict is “cancelled”.");
    }

    void aRunsOwnTroubleStaysInSight() {
        const SavedRun good{.events = {passing("t"), measured("b", 10)}};
        QCOMPARE(diffOf(good, {.events = {passing("t")}, .verdict = Verdict::Cancelled}).verdict,
                 Verdict::Cancelled);
        Benchmark slower = measured("b", 10);
        slower.verdict = BenchmarkVerdict::Slower;
        slower.change = {0.2, 0.1, 0.3};
        const Run diff = diffOf(good, {.events = {passing("t"), slower}});
        QCOMPARE(diff.verdict, Verdict::Measured);
        QCOMPARE(codesOfNotes(diff).first(), "failed-on-its-own");
        const Benchmark crashed{.name = "b", .verdict = BenchmarkVerdict::Error};
        QCOMPARE(diffOf(good, {.events = {passing("t"), crashed}}).verdict, Verdict::Failed);
    }

    void theCommandLineComparesAndPins() {
        saveRun(dataHome(), "p", {"good", 1, "cpu", {passing("t")}});
        saveRun(dataHome(), "p", {"bad", 2, "cpu", {failing("t")}});
        saveRun(dataHome(), "p", {"stopped", 2, "cpu", {}, {}, Verdict::Cancelled});
        QCOMPARE(cliOutput({"diff", "good", "bad"}), "1 failed");
        QCOMPARE(cliOutput({"diff", "bad", "good"}), "0 measured");
        QCOMPARE(cliOutput({"diff", "good", "stopped"}), "3 cancelled");
        QCOMPARE(cliOutput({"diff", "good", "good"}), "2 error same-run");
        QCOMPARE(cliOutput({"diff", "none", "good"}), "2 error unknown-run");
        QCOMPARE(cliOutput({"diff", "", "good"}), "2 error usage");
        QCOMPARE(cliOutput({"diff", "bad"}), "2 error no-baseline");
        QCOMPARE(cliOutput({"baseline", "stopped"}), "2 error unfinished-run");
        QCOMPARE(cliOutput({"baseline", "good"}), "0 good");
        QCOMPARE(cliOutput({"baseline"}), "0 good");
        QCOMPARE(cliOutput({"diff", "bad"}), "1 failed");
        QCOMPARE(cliOutput({"baseline", "--unpin"}), "2 error usage");
        QCOMPARE(cliOutput({"baseline", "good", "--unpin"}), "0");
    }
};

SHAKEDOWN_SUITE(RunDiffTest)
#include "run_diff_test.moc"
