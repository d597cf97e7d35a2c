#include "jobs/checklist/bundles.h"
#include "jobs/checklist/decisions.h"
#include "jobs/checklist/rounds.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "model/error.h"
#include "process/files.h"
#include "store/rounds.h"
#include "store/store.h"
#include "support/checklists.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// Each entry passes only on the machine whose LAB has its name.
Files labChecklist() {
    return withChecklist(
        {namedEntry("north", {{"channel", "test"}}),
         namedEntry("south", {{"channel", "release"}, {"api_token", "swordfish99"}})},
        {shellCheck("t", "echo \"key $API_TOKEN\"; test $LAB = $MATRIX_BUILD_NAME")});
}

QString southernBundle(const Scratch& repository) {
    const ScopedVariable lab("LAB", "south");
    return OtherMachine().bundleOf(repository, "release");
}

/// Has Python copy the zip, with `change` done to the dict `files`.
QString rezipped(const QString& bundle, const QString& change) {
    const QString copy = bundle + ".changed.shakedown";
    outputOf(QDir::tempPath(), "python3",
             {"-c",
              "import sys, zipfile\nold = zipfile.ZipFile(sys.argv[1])\nfiles = {name: "
              "old.read(name) for name in old.namelist()}\n" +
                  change +
                  "\nwith zipfile.ZipFile(sys.argv[2], 'w') as new:\n    for name, data in "
                  "files.items(): new.writestr(name, data)",
              bundle, copy});
    return copy;
}

QString refusalOf(const QString& file) {
    try {
        qa::importBundle({file}, {});
    } catch (const Error& error) {
        const Diagnosis& why = error.diagnosis();
        return why.code + ": " + why.summary + " " + why.evidence.join(' ');
    }
    return "taken";
}

} // namespace

class BundleTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_fresh.emplace(); }
    void cleanup() { m_fresh.reset(); }

    void mergesAnotherMachinesCellsOnce() {
        const Scratch repository(labChecklist());
        const ScopedVariable secret("API_TOKEN", "hunter2hunter2");
        const QString bundle = southernBundle(repository);
        const ScopedVariable lab("LAB", "north");
        const qa::Round round = qa::startRound({.file = checklistIn(repository)}, {});
        qa::runHere(round.id, {{"north", {"t"}}}, {}, {});
        const qa::Imported first = qa::importBundle({bundle}, {});
        QCOMPARE(first.round, round.id);
        QCOMPARE(first.added, 1);
        QCOMPARE(qa::importBundle({bundle}, {}).added, 0);
        QCOMPARE(wordsOf(round.id), "Passed, Passed");
        QCOMPARE(qa::recordedStanding(round.id).round.results.size(), 2);
        const Run run = Store(dataHome()).load(cellAt(round.id, 1).result.value().run);
        const QString log = readFile(runFolder(dataHome(), run.id) + "/" + run.entries["t"].log);
        QVERIFY2(log.contains("key ") && !log.contains("hunter2"), qPrintable(log));
        QVERIFY(!outputOf(QDir::tempPath(), "bsdtar", {"xOf", bundle}).contains("swordfish99"));
    }

    void aSecretTypedInACheckIsHiddenAndStillMerges() {
        const Scratch repository(withChecklist(
            {namedEntry("a", {{"index", "https://ada:opensesame@example.invalid/simple"}})},
            {shellCheck("line", "API_KEY=letmein1 echo --token=q7z; true"),
             {{"name", "words"}, {"command", {"echo", "--api-token=z7q"}}}}));
        const QString bundle = OtherMachine().bundleOf(repository);
        const QString text = outputOf(QDir::tempPath(), "bsdtar", {"xOf", bundle});
        VERIFY_CONTAINS(text, "--token=***");
        for (const char* secret : {"letmein1", "q7z", "z7q", "opensesame"}) {
            QVERIFY2(!text.contains(secret), secret);
        }
        const QString id = qa::startRound({.file = checklistIn(repository)}, {}).id;
        QCOMPARE(qa::importBundle({bundle}, {}).round, id);
        QCOMPARE(wordsOf(id), "Passed Passed");
        const OtherMachine third;
        QCOMPARE(qa::importBundle({bundle}, {}).added, 2);
        QCOMPARE(qa::importBundle({bundle}, {}).added, 0);
    }

    void refusesAnotherReleaseUnlessItIsToStandAlone() {
        const Scratch repository(labChecklist());
        const QString bundle = southernBundle(repository);
        repository.commit({{"later", "x"}});
        const QString id = qa::startRound({.file = checklistIn(repository)}, {}).id;
        const QString refusal = refusalOf(bundle);
        VERIFY_CONTAINS(refusal, "other-release: " + bundle);
        VERIFY_CONTAINS(refusal, repository.git("rev-parse --short=7 HEAD~").trimmed());
        QCOMPARE(commandLine({"import", bundle}).end.code, 2);
        QCOMPARE(wordsOf(id), "Pending, Pending");
        const Captured alone = commandLine({"import", "--new-round", "--json", bundle});
        QCOMPARE(wordsOf(textOf(parseJson(alone.output), "id")), "Passed");
        QCOMPARE(wordsOf(id), "Pending, Pending");
    }

    void anEntryThatCameInABundleNeverRunsHere() {
        const Scratch repository(withChecklist({}, {shellCheck("t", "false")},
                                               {{"g", "echo '[{\"build_name\": \"'$LAB'\"}]'"}},
                                               {{"matrix", {{"generator", {"sh", "g"}}}}}));
        const ScopedVariable there("LAB", "south");
        const QString bundle = OtherMachine().bundleOf(repository);
        const ScopedVariable here("LAB", "north");
        const QString id = runRound(repository);
        qa::importBundle({bundle}, {});
        QCOMPARE(wordsOf(id), "Failed, Failed");
        QCOMPARE(qa::openWork(qa::recordedStanding(id).round),
                 (QList<qa::EntryWork>{{"north", {"t"}}}));
    }

    void aDamagedBundleIsNamedAndChangesNothing() {
        const Scratch repository(labChecklist());
        const QString bundle = southernBundle(repository);
        const QString id = qa::startRound({.file = checklistIn(repository)}, {}).id;
        const QByteArray whole = readFile(bundle);
        const QString damaged = bundle + ".cut.shakedown";
        for (const QByteArray& bytes :
             {QByteArray(), QByteArray("<html>"), whole.left(whole.size() / 2),
              QByteArray(whole).replace(whole.size() / 2, 40, QByteArray(40, 'x'))}) {
            writeFile(damaged, bytes);
            VERIFY_CONTAINS(refusalOf(damaged), "bad-bundle: " + damaged);
        }
        const QMap<QString, QString> changes{
            {"del files['round.txt']", "round.txt is missing"},
            {"files['../outside'] = b''", "bad-bundle"},
            {"files['round.txt'] = files['round.txt'].replace(b'\"passed\"', b'\"parsed\"')",
             "of its round.txt cannot be read"},
            {"files['shakedown-bundle.json'] = b'{\"format\": 2}'", "A newer Shakedown wrote"}};
        for (const auto& [change, words] : changes.asKeyValueRange()) {
            VERIFY_CONTAINS(refusalOf(rezipped(bundle, change)), words);
        }
        QCOMPARE(wordsOf(id), "Pending, Pending");
        QCOMPARE(qa::Rounds(dataHome()).list().size(), 1);
        QCOMPARE(refusalOf(rezipped(bundle, {})), "taken");
    }

    void carriesNotesScreenshotsWaiversAndTheSignOff() {
        const Scratch repository(
            withChecklist({namedEntry("a")}, {shellCheck("t", "false"), manualCheck("m")}));
        const QString id = runRound(repository);
        qa::waive(id, {{"a", "t"}}, "Ada", "Known");
        qa::answerManualStep(id, {"a", "m"},
                             {qa::CellStatus::Passed, "Zoë", "Fine\nreally", {"\x89PNG picture"}});
        signAs("Ada", id);
        const QString file = repository.path() + "/../round.shakedown";
        QCOMPARE(commandLine({"export", id, "--format", "bundle", "--output", file}).end.code, 0);

        const OtherMachine other;
        const QString there = qa::importBundle({file}, {}).round;
        QCOMPARE(wordsOf(there), "Waived Passed");
        VERIFY_CONTAINS(qa::standingOf(there, {}).signOffText(), "Signed off by Ada");
        const qa::CellResult step = cellAt(there, 0, 1).result.value();
        QCOMPARE(step.person + step.detail, "ZoëFine\nreally");
        QCOMPARE(readFile(qa::roundFolder(dataHome(), there) + "/" + step.screenshots.at(0)),
                 "\x89PNG picture");
        QCOMPARE(errorCodeOf([&] { rerunOpenCells(there); }), "imported-round");
    }

    void aSingleRunTravelsAndCannotGoOn() {
        const Scratch repository(project(shellTest("good", "true") + shellTest("bad", "false")));
        const Run made = repository.run();
        const QString file = repository.path() + "/../run.shakedown";
        qa::exportBundle(made.id, file, {});

        const OtherMachine other;
        QCOMPARE(qa::importBundle({file, repository.path()}, {}).added, 1);
        QCOMPARE(qa::importBundle({file, repository.path()}, {}).added, 0);
        const Run run = Store(dataHome()).load(made.id);
        QCOMPARE(outline(run), outline(made));
        QCOMPARE(Store(dataHome()).runs(run.request.project).size(), 1U);
        QCOMPARE(runJob(run.request, [](const Event&) {}, {}).error.value().code, "imported-run");
    }

private:
    std::optional<OtherMachine> m_fresh; ///< So that no test merges into another's rounds.
};

SHAKEDOWN_SUITE(BundleTest)
#include "bundle_test.moc"
