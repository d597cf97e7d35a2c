#include "jobs/project.h"
#include "jobs/run_job.h"
#include "model/verdict.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void aRunOverItsBudgetIsStoppedAndNotGreen() {
        const Scratch repository(
            project(shellTest("quick", "true") + shellTest("slow", "sleep 600")));
        QCOMPARE(repository.run({.filter = "quick", .budget = 600}).verdict, Verdict::Passed);
        const Run run = repository.run({.budget = 2});
        QCOMPARE(run.verdict, Verdict::Error);
        QCOMPARE(run.error.value().code, "over-budget");
    }

    void nothingTestedIsNeverGreen() {
        QCOMPARE(outline(Scratch(project({})).run()), "error/no-tests:");
        QCOMPARE(outline(Scratch(project(shellTest("t", "true", "DISABLED ON"))).run()),
                 "error/all-skipped: t=skipped/disabled");
    }

    void aFailingSmokeCommandRunsFirstAndFailsTheRun() {
        const Scratch repository(
            project(shellTest("after", "test -f smoked", "WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}")));
        repository.commit(
            {{"shakedown.json",
              R"({"smoke": [{"name": "conv", "command": ["sh", "-c", "touch smoked; exit 4"]}]})"}});
        const Run run = repository.run();
        QCOMPARE(outline(run), "failed: after=passed");
        QCOMPARE(run.smoke.back().detail, "Exit code 4");
        QCOMPARE(headlineOf(run).sentence, "1 smoke check fails");
    }

    void settingsAreLayeredFromTheCommitToTheRequest() {
        const Scratch repository(
            Files{{"shakedown.json", R"({"env": {"A": "own", "B": "own", "C": "own", "D": "own"},
            "targets": {"cpu": {"env": {"E": "${device.index}"}}, "cuda": {"env": {"A": "gpu"}}},
            "tests": [{"name": "t", "command": ["sh", "-c", "test $A$B$C$D$E = ownuserfilerequest0"]}]})"}});
        Project(repository.path())
            .saveSettings({.everyTarget = {.environment = {{"B", "user"}, {"C", "user"}}}});
        const QTemporaryDir folder;
        writeFile(folder.filePath("r.json"), R"({"env": {"C": "file", "D": "file"}})");
        QCOMPARE(outline(repository.run(
                     {.environment = {{"D", "request"}}, .recipeFile = folder.filePath("r.json")})),
                 "passed: t=passed");
    }

    void aRerunSaysThatItIsPartial() {
        const Scratch repository(
            project(shellTest("a", "true") + shellTest("b", "test -n \"$FIXED\"")));
        const Run rerun = repository.run(
            {.entries = repository.run().failedEntries(), .environment = {{"FIXED", "1"}}});
        QCOMPARE(outline(rerun), "passed: b=passed");
        VERIFY_CONTAINS(headlineOf(rerun).detail, "Only the tests chosen for a rerun ran");
    }

    void removingAFailedTestDoesNotMakeItsRerunGreen() {
        const Scratch repository(project(shellTest("a", "false") + shellTest("b", "false")));
        const Run first = repository.run();
        repository.commit(project(shellTest("a", "true")));
        const Run rerun = repository.run(
            {.entries = first.failedEntries(), .rerunOf = first.head.value().commit});
        QCOMPARE(outline(rerun), "failed: a=passed b=failed/not-started");
        QCOMPARE(rerun.notes.at(0).diagnosis.code, "revision-moved");
    }

    void aFilterPicksCasesWithinWhatTheEntryDeclares() {
        const Scratch both(project(googleTest("unit", "Good.*:Mixed.*")));
        QCOMPARE(outline(both.run({.filter = "*.?a*s"})),
                 "failed: Mixed.Fails=failed/assertion Mixed.Passes=passed");
        QCOMPARE(outline(both.run({.filter = "Crash.*"})), "error/no-matching-tests:");
    }

    void aFilterLeftInTheShellHidesNothing() {
        const Scratch repository(project(googleTest("unit", "Mixed.*")));
        const ScopedVariable shards("GTEST_TOTAL_SHARDS", "3");
        const ScopedVariable shard("GTEST_SHARD_INDEX", "0");
        QCOMPARE(repository.run().totals.total(), 3);
    }

    void noTestRunsOnAnAbsentOrFaultyDevice() {
        const Scratch repository(project(shellTest("pinned", "test -n \"$CUDA_VISIBLE_DEVICES\"")));
        const auto runWith = [&](const QString& fault) {
            return outline(repository.run({.target = "cuda", .environment = standInDriver(fault)}));
        };
        QCOMPARE(runWith({}), "passed: pinned=passed");
        QCOMPARE(runWith("no-device"), "error/gpu-unavailable:");
        QCOMPARE(runWith("wrong-result"), "error/device-failed:");
    }

    void cancelKeepsWhatFinishedAndIsNotAPass() {
        const Scratch repository(project(shellTest("a", "true") + shellTest("b", "sleep 600")));
        std::stop_source stop;
        const auto cancelAtSecond = [&stop](const Event& event) {
            const auto* started = std::get_if<EntryStarted>(&event);
            if (started != nullptr && started->entry == "b") {
                stop.request_stop();
            }
        };
        QCOMPARE(outline(runJob({.project = repository.path(), .jobs = 1}, cancelAtSecond,
                                stop.get_token())),
                 "cancelled: a=passed");
    }
};

SHAKEDOWN_SUITE(VerdictTest)
#include "verdict_test.moc"
