// A stand-in is the CUDA driver here. PoCL is real.
#include "jobs/checklist/decisions.h"
#include "jobs/checklist/rounds.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/error.h"
#include "process/files.h"
#include "store/rounds.h"
#include "store/store.h"
#include "support/checklists.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString stalenessOf(const QString& round) {
    return qa::standingOf(round, {}).whyStale().join(' ');
}

Json cudaEntry() {
    return namedEntry("gpu", {{"gpu_arch_type", "cuda"}});
}

} // namespace

class RoundRunTest : public QObject {
    Q_OBJECT

private slots:
    void runsEachCellInACopyAndKeepsItsRun() {
        Json onlyB = shellCheck("Only b", "true");
        onlyB["only"] = {{"build_name", "b"}};
        const Scratch repository(withChecklist(
            {namedEntry("a", {{"word", "$(touch x); 3.10"}}), namedEntry("b", {{"word", "no"}}),
             namedEntry("c", {{"os", "windows"}})},
            {shellCheck("Word",
                        "rm data; echo \"got $MATRIX_WORD\"; test \"${matrix.word}\" != no"),
             onlyB},
            {{"data", "mine"}}));
        const auto before = repository.state();
        const QString id = runRound(repository);
        QCOMPARE(wordsOf(id), "Passed , Failed Passed, Blocked ");
        VERIFY_CONTAINS(detailOf(cellAt(id, 1)), "got no");
        VERIFY_CONTAINS(detailOf(cellAt(id, 2)), "It needs Windows");
        QCOMPARE(repository.state(), before);
        const Run run = Store(dataHome()).load(cellAt(id, 0).result.value().run);
        QCOMPARE(outline(run), "passed: Word=passed");
        VERIFY_CONTAINS(readFile(runFolder(dataHome(), run.id) + "/" + run.entries["Word"].log),
                        "got $(touch x); 3.10");
        QVERIFY(Store(dataHome()).runs(run.request.project).empty());
    }

    void theExitCodeIsTheVerdict() {
        const Scratch repository(withChecklist(
            {namedEntry("good", {{"channel", "release"}}), namedEntry("bad", {{"channel", "test"}}),
             namedEntry("elsewhere", {{"channel", "nightly"}, {"os", "macos"}})},
            {shellCheck("t", "test $MATRIX_BUILD_NAME != bad")}));
        const auto run = [&repository](const QStringList& more) {
            return commandLine(QStringList{"checklist", "run", checklistIn(repository), "--json"} +
                               more);
        };
        QCOMPARE(run({"--channel", "release"}).end.code, 0);
        QCOMPARE(run({"--channel", "nightly"}).end.code, 3);
        QCOMPARE(run({"--channel", "typo"}).end.code, 2);
        QCOMPARE(run({"--entry", "good"}).end.code, 3);
        const Captured all = run({"--resume"});
        QCOMPARE(all.end.code, 1);
        const Json answer = parseJson(all.output);
        QCOMPARE(textOf(answer, "verdict"), "failed");
        QCOMPARE(textOf(answer["cells"][0], "status") + " " + textOf(answer["cells"][2], "status"),
                 "passed blocked");
        QCOMPARE(qa::recordedStanding(textOf(answer, "id")).round.results.size(), 3);
        repository.commit({{"new", "x"}});
        VERIFY_CONTAINS(run({"--resume"}).output, "round-outdated");
    }

    void aGeneratorGivesTheMatrixAndItsFailureStoresNothing() {
        const Scratch repository(withChecklist(
            {}, {shellCheck("t", "true")},
            {{"generate", R"(echo '{"include": [{"build_name": "new", "v": 3.10}]}')"}},
            {{"matrix", {{"generator", {"sh", "generate"}}}}}));
        const qa::Round round = qa::recordedStanding(runRound(repository)).round;
        QCOMPARE(round.entries.at(0).name + round.entries[0].fields["v"], "new3.10");
        const qsizetype stored = qa::Rounds(dataHome()).list().size();
        repository.write({{"generate", "echo '[]'"}});
        QCOMPARE(errorCodeOf([&] { runRound(repository); }), "bad-matrix");
        repository.write({{"generate", "echo '[{}]'; exit 1"}});
        QCOMPARE(errorCodeOf([&] { runRound(repository); }), "generator-failed");
        QCOMPARE(qa::Rounds(dataHome()).list().size(), stored);
    }

    void aCancelKeepsWhatIsDoneAndARerunTestsTheSameRelease() {
        const Scratch repository(withChecklist({namedEntry("a"), namedEntry("b")},
                                               {shellCheck("t", "grep -q old data")},
                                               {{"data", "old"}}));
        const qa::Round round = qa::startRound({.file = checklistIn(repository)}, {});
        std::stop_source stop;
        const qa::RoundWatcher watcher{[&](const qa::RoundRecord&) {
            stop.request_stop();
        }};
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, qa::runHere(round.id, qa::openWork(round), watcher, stop.get_token()));
        QCOMPARE(wordsOf(round.id), "Passed, Pending");
        repository.write({{"data", "new"}});
        rerunOpenCells(round.id);
        QCOMPARE(wordsOf(round.id), "Passed, Passed");
        QCOMPARE(errorCodeOf([&] { signAs("Ada", round.id); }), "round-outdated");
    }

    void aSoftwareDeviceIsNoGpu() {
        const Scratch repository(withChecklist(
            {namedEntry("cl", {{"gpu_arch_type", "opencl"}, {"gpu_name", "*pthread*"}})},
            {{{"name", "s"}, {"smoke", true}}}));
        const QString id = runRound(repository);
        QCOMPARE(wordsOf(id), "Blocked");
        VERIFY_CONTAINS(detailsOf(id), "is a software device");
    }

    void aCheckOnAGpuEntryThatFindsNoGpuFails() {
        const ScopedVariable driver("LD_LIBRARY_PATH", standInDriver().value("LD_LIBRARY_PATH"));
        Json idle = shellCheck("Idle", "true");
        idle["uses_gpu"] = true;
        Json needy = shellCheck(
            "Needy", "test \"${CUDA_VISIBLE_DEVICES#GPU-}\" != \"$CUDA_VISIBLE_DEVICES\"");
        needy["uses_gpu"] = true;
        Json unrepeatable = shellCheck("Unrepeatable", "mkdir out");
        unrepeatable["uses_gpu"] = true;
        const Scratch repository(withChecklist(
            {cudaEntry()}, {{{"name", "Smoke"}, {"smoke", true}},
                            shellCheck("Skips", "echo CUDA is not available, skipping"),
                            idle,
                            needy,
                            unrepeatable}));
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == "Passed Failed Failed Passed Failed", qPrintable(detailsOf(id)));
        VERIFY_CONTAINS(detailOf(cellAt(id, 0, 1)), "It found no GPU: CUDA is not available");
        VERIFY_CONTAINS(detailOf(cellAt(id, 0, 2)), "passes with the GPU hidden too");

        const ScopedVariable fault("STAND_IN_FAULT", "no-context");
        QCOMPARE(wordsOf(runRound(repository)), "Failed Failed Failed Failed Failed");
    }

    void aComparisonPassesOnlyIfItIsConclusive_data() {
        QTest::addColumn<QString>("bench");
        QTest::addColumn<QString>("words");
        QTest::newRow("same") << "echo 100 " << "Passed Passed";
        QTest::newRow("slower") << "echo 150" << "Passed Failed";
        QTest::newRow("noisy") << "n=$(cat \"$COUNT\" || echo 0); echo $((n + 1)) >\"$COUNT\"; "
                                  "awk \"BEGIN { print int(100 * exp(2 * sin($n * $n))) }\""
                               << "Passed Inconclusive";
    }

    void aComparisonPassesOnlyIfItIsConclusive() {
        QFETCH(QString, bench);
        QFETCH(QString, words);
        const Scratch repository(withChecklist({namedEntry("a")},
                                               {{{"name", "Tests"}, {"run", true}},
                                                {{"name", "Speed"}, {"compare", {{"base", "v1"}}}}},
                                               timedProject("echo 100")));
        const ScopedVariable count("COUNT", repository.path() + "/../count");
        repository.git("tag v1");
        repository.commit({{"bench", bench}});
        const QString id = runRound(repository);
        QVERIFY2(wordsOf(id) == words, qPrintable(detailsOf(id)));
    }

    void numbersAreHeldAgainstTheirReference() {
        const Json accuracy{{"command", {"echo", "1", "${matrix.value}"}},
                            {"reference", "ref.txt"},
                            {"tolerance", {{"absolute", 0.1}}}};
        const Scratch repository(withChecklist(
            {namedEntry("near", {{"value", "2.05"}}), namedEntry("far", {{"value", "2.5"}}),
             namedEntry("short", {{"value", ""}})},
            {{{"name", "n"}, {"accuracy", accuracy}}}, {{"ref.txt", "1 2\n"}}));
        QCOMPARE(wordsOf(runRound(repository)), "Passed, Failed, Failed");
    }

    void aCommandThatRewritesItsReferenceFails() {
        const Json accuracy{{"command", {"sh", "-c", "echo 10 20 | tee ref.txt"}},
                            {"reference", "ref.txt"},
                            {"tolerance", {{"absolute", 0.1}}}};
        const Scratch repository(withChecklist(
            {namedEntry("a")}, {{{"name", "n"}, {"accuracy", accuracy}}}, {{"ref.txt", "1 2\n"}}));
        const QString id = runRound(repository);
        QCOMPARE(wordsOf(id), "Failed");
        VERIFY_CONTAINS(detailsOf(id), "changed its own reference");
    }

    void aReferenceThatAnEarlierCheckRewroteFails() {
        const Json accuracy{{"command", {"echo", "10 20"}}, {"reference", "ref.txt"}};
        const Scratch repository(withChecklist(
            {namedEntry("a")},
            {shellCheck("t", "echo 10 20 >ref.txt"), {{"name", "n"}, {"accuracy", accuracy}}},
            {{"ref.txt", "1 2\n"}}));
        VERIFY_CONTAINS(detailsOf(runRound(repository)), "An earlier check changed the reference");
    }

    void signOffIsRefusedWhileACellIsOpenAndGoesStale() {
        const Scratch repository(
            withChecklist({namedEntry("a"), namedEntry("b", {{"os", "windows"}})},
                          {shellCheck("t", "true"), manualCheck("m")}, {{"data", "1"}}));
        const QString id = runRound(repository);
        const QString seen = qa::recordedStanding(id).grid.evidence;
        QVERIFY(!errorCodeOf([&] { signAs("Ada", id); }).isEmpty());
        QCOMPARE(errorCodeOf([&] { qa::waive(id, {{"b", "t"}}, "Ada", " "); }), "bad-options");
        qa::waive(id, {{"b", "t"}}, "Ada", "No Windows today");
        QVERIFY(!errorCodeOf([&] { signAs("Ada", id); }).isEmpty());
        qa::answerManualStep(id, {"a", "m"}, {qa::CellStatus::Passed, "Ada"});
        QVERIFY(!errorCodeOf([&] { qa::signOff(id, seen, "Ada", {}, {}); }).isEmpty());
        signAs("Ada", id);
        const qa::SignOff signOff = qa::recordedStanding(id).round.signOffs.at(0);
        QCOMPARE(signOff.release.commit, repository.git("rev-parse HEAD").trimmed());
        QCOMPARE(signOff.machines.at(0).deviceId, "cpu");

        repository.write({{"report.pdf", "An export is no part of the release"}});
        QCOMPARE(stalenessOf(id), "");
        repository.write({{"conftest.py", "This is"}});
        VERIFY_CONTAINS(stalenessOf(id), "Files have been edited");
        repository.write({{"conftest.py", {}}, {"data", "2"}});
        VERIFY_CONTAINS(stalenessOf(id), "Files have been edited");
        repository.commit({});
        VERIFY_CONTAINS(stalenessOf(id), "commit");
    }

    void aLaterFailureOfTheSameReleaseOutdatesAGreen() {
        const Scratch repository(withChecklist({namedEntry("a", {{"channel", "test"}})},
                                               {shellCheck("t", "test -z $BROKEN")}));
        const QString id = runRound(repository);
        signAs("Ada", id);
        runRound(repository);
        QCOMPARE(stalenessOf(id), "");
        const ScopedVariable broken("BROKEN", "yes");
        const QString later = runRound(repository, "test");
        VERIFY_CONTAINS(stalenessOf(id), later + ", fails.");
    }

    void savingANoteLeavesAnothersVerdictAndNotes() {
        const Scratch repository(withChecklist({namedEntry("a")}, {manualCheck("m")}));
        const QString id = runRound(repository);
        qa::answerManualStep(id, {"a", "m"}, {qa::CellStatus::Passed, "Ada"});
        const QString seen = cellAt(id, 0).result.value().id;
        qa::answerManualStep(id, {"a", "m"}, {qa::CellStatus::Failed, "Bo", "Wrong"});
        qa::answerManualStep(id, {"a", "m"}, {.person = "Ada", .notes = "Mine", .seen = seen});
        const qa::CellResult result = cellAt(id, 0).result.value();
        QCOMPARE(wordsOf(id) + " by " + result.person + ": " + result.detail,
                 "Failed by Bo: Wrong\n\nMine");
    }

    void aMisspeltFieldIsNotIgnored() {
        const auto codeWith = [](const char* field) {
            const Scratch repository(
                withChecklist({namedEntry("a", {{field, "cuda"}})}, {manualCheck("m")}));
            return errorCodeOf([&] { runRound(repository); });
        };
        QCOMPARE(codeWith("gpu_arch_typ"), "bad-checklist");
        QCOMPARE(codeWith("pyton_version"), "bad-checklist");
        QCOMPARE(codeWith("cython_version"), "");
    }

    void signOffGoesStaleWithTheHardware() {
        const ScopedVariable driver("LD_LIBRARY_PATH", standInDriver().value("LD_LIBRARY_PATH"));
        const Scratch repository(withChecklist({cudaEntry()}, {{{"name", "s"}, {"smoke", true}}}));
        const QString id = runRound(repository);
        signAs("Ada", id);
        QCOMPARE(stalenessOf(id), "");
        qa::CellResult older = cellAt(id, 0).result.value();
        older.id = qa::newRecordId();
        older.time = older.time.addSecs(1);
        older.machine.driver = "470.1";
        qa::Rounds(dataHome()).add(id, {older});
        VERIFY_CONTAINS(stalenessOf(id), ", not 470.1.");
        const ScopedVariable fault("STAND_IN_FAULT", "no-device");
        VERIFY_CONTAINS(stalenessOf(id), "This machine no longer has");
    }
};

SHAKEDOWN_SUITE(RoundRunTest)
#include "round_run_test.moc"
