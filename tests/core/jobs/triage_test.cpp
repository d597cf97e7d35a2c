#include "jobs/project.h"
#include "jobs/triage.h"
#include "model/verdict.h"
#include "process/files.h"
#include "process/folder_state.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Run triaged(const Scratch& repository, RunRequest request = {}) {
    request.project = repository.path();
    request.jobs = std::max(request.jobs, 1);
    const Triaged done = runAndTriage(request, "main", [](const Event& /*event*/) {}, {});
    if (done.obstacle) {
        qFatal("%s", qPrintable(done.obstacle->summary));
    }
    return Store(dataHome()).load(done.run.id);
}

/// "failed: a=new b=order-dependent/polluter".
QString findingsOf(const Run& run) {
    QStringList findings;
    for (const TestFinding& finding : run.findings) {
        findings << finding.test.name + "=" + (finding.origin ? nameOf(*finding.origin) : "?");
        for (const TestId& polluter : finding.polluters) {
            findings.last() += "/" + polluter.name;
        }
    }
    findings.sort();
    return (nameOf(run.verdict) + (": " + findings.join(' '))).trimmed();
}

QString innocents(const QString& prefix) {
    return shellTest(prefix + "1", "true") + shellTest(prefix + "2", "true") +
           shellTest(prefix + "3", "true");
}

QString sourceTest(const QString& name, const QString& script) {
    return shellTest(name, script, "WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}");
}

} // namespace

class TriageTest : public QObject {
    Q_OBJECT

private slots:
    void theMergeBaseTellsNewFromAlreadyFailing() {
        const Scratch repository(project(shellTest("old", "false") + shellTest("broken", "true") +
                                         googleTest("g", "Good.*")));
        repository.branch("topic",
                          project(shellTest("old", "false") + shellTest("broken", "false") +
                                  shellTest("added", "false") + googleTest("g", "Mixed.*")));
        std::ignore =
            repository.commit(project(shellTest("old", "true") + shellTest("broken", "false")));
        const auto before = repository.state();
        const Run run = triaged(repository, {.ref = "topic"});
        QCOMPARE(findingsOf(run),
                 "failed: Mixed.Fails=new added=new broken=new old=already-failing");
        QCOMPARE(run.findingOf({"broken", "broken"})->goodCommit,
                 repository.git("rev-parse main~"));
        QCOMPARE(run.totals.failed, 4);
        QCOMPARE(repository.state(), before);
    }

    void aTestThatFailsAloneOnTheBaseTooIsTriedThereInCompany() {
        const auto version = [](const QString& word) {
            return project(shellTest("gen", "echo " + word + " >made") +
                           shellTest("use", "grep ok made"));
        };
        const Scratch repository(version("ok"));
        repository.branch("topic", version("bad"));
        QCOMPARE(findingsOf(triaged(repository, {.ref = "topic"})), "failed: use=new");
    }

    void aVictimThatEndsBeforeItsPolluterIsStillRunAfterIt() {
        const Scratch repository(project(
            shellTest(
                "polluter",
                "touch mess; for i in $(seq 30); do test -e seen || sleep 0.01; done; sleep 0.1") +
            shellTest("victim", "for i in $(seq 10); do test -e mess || sleep 0.01; done; touch "
                                "seen; ! test -e mess")));
        QCOMPARE(findingsOf(triaged(repository, {.jobs = 2})),
                 "failed: victim=order-dependent/polluter");
    }

    void withoutABaseThatBuildsNothingIsClaimed() {
        const Scratch repository(project("message(FATAL_ERROR no)"));
        repository.branch("topic", project(shellTest("t", "false")));
        QCOMPARE(findingsOf(triaged(repository, {.ref = "topic"})), "failed: t=unexplained");
        QCOMPARE(findingsOf(triaged(Scratch(project(shellTest("t", "false"))))),
                 "failed: t=unexplained");
    }

    void aFailureOfTheMergeAloneIsFoundFromEitherSide() {
        const Scratch repository(
            project(sourceTest("both", "! test -e a -a -e b") + sourceTest("own", "! test -e c")));
        repository.branch("topic", {{"a", "x"}});
        repository.branch("worse", {{"a", "x"}, {"c", "x"}});
        std::ignore = repository.commit({{"b", "x"}});
        QCOMPARE(findingsOf(triaged(repository, {.ref = "topic"})), "failed: both=merge-only");
        QCOMPARE(findingsOf(triaged(repository, {.ref = "worse", .mergeInto = "main"})),
                 "failed: both=merge-only own=new");
    }

    void aFlakyTestIsCountedWhetherOrNotItFailedFirst() {
        for (const QString first : {"0", "1"}) {
            const QTemporaryDir outside;
            const Run run = triaged(Scratch(
                project(shellTest("t", "echo >>" + outside.filePath("n") + " && test $(($(wc -l <" +
                                           outside.filePath("n") + ") % 4)) != " + first))));
            QCOMPARE(findingsOf(run), "failed: t=flaky");
            VERIFY_CONTAINS(run.findings[0].detail, "failed 5 of 20");
        }
    }

    void thePolluterIsNamedWhereverItLeavesItsFile() {
        for (const QString file : {"mess", "${TMPDIR:-.}/mess"}) {
            const QTemporaryDir temporary;
            const ScopedVariable variable("TMPDIR", temporary.path());
            const QString polluter = shellTest("polluter", "touch " + file);
            const QString victim = shellTest("victim", "! test -e " + file);
            QCOMPARE(findingsOf(triaged(
                         Scratch(project(innocents("a") + polluter + innocents("b") + victim)))),
                     "failed: victim=order-dependent/polluter");
        }
        // In the project's own order it passes.
        QCOMPARE(findingsOf(triaged(
                     Scratch(project(shellTest("victim", "! test -e mess") + innocents("a") +
                                     shellTest("polluter", "touch mess"))))),
                 "failed: victim=order-dependent/polluter");
    }

    void aPolluterThatChangesATrackedFileOrSharesAProcessIsNamed() {
        Files files = project(innocents("a") + sourceTest("editor", "echo x >>data") +
                              sourceTest("reader", "! grep x data") +
                              googleTest("g", "Good.*:State.Spoils:State.NeedsFresh"));
        files.insert("data", "clean");
        QCOMPARE(
            findingsOf(triaged(Scratch(files))),
            "failed: State.NeedsFresh=order-dependent/State.Spoils reader=order-dependent/editor");
    }

    void filesAreNeverPutBackThroughALink() {
        const QTemporaryDir inside;
        const QTemporaryDir outside;
        writeFile(inside.filePath("data/a"), "old");
        const FolderState state({inside.path()});
        removePath(inside.filePath("data"));
        writeFile(outside.filePath("a"), "mine");
        QFile::link(outside.path(), inside.filePath("data"));
        state.restore();
        QCOMPARE(readFile(inside.filePath("data/a")) + readFile(outside.filePath("a")), "oldmine");
    }

    void aTestThatLeansOnAnotherOrSpoilsItselfDependsOnTheOrder() {
        const Run run = triaged(Scratch(project(shellTest("maker", "touch made") + innocents("a") +
                                                shellTest("user", "test -e made"))),
                                {.entries = {"user"}});
        QCOMPARE(findingsOf(run), "failed: user=order-dependent");
        VERIFY_CONTAINS(run.findings[0].detail, "passes only after maker");
        QCOMPARE(findingsOf(triaged(Scratch(project(shellTest("once", "mkdir made"))))),
                 "failed: once=order-dependent/once");
    }

    void testsThatShareAFileFailOnlyInParallel() {
        // Beside the holder, the other is sure to see its file: each waits a while for the other.
        const QString wait = "for i in $(seq 20); do test -e %1 && break; sleep 0.01; done; ";
        const Scratch repository(project(
            shellTest("holder", "touch held; sleep 0.1; " + wait.arg("seen") + "rm held") +
            shellTest("other", wait.arg("held") + "! test -e held; r=$?; touch seen; exit $r")));
        QCOMPARE(findingsOf(triaged(repository, {.jobs = 2})), "failed: other=parallel-only");
    }

    void theTimeZoneAndLocaleAreTriedBothWays() {
        const Scratch repository(project(shellTest("zone", "test $(date -d @0 +%H) = 00") +
                                         shellTest("letters", "test $(printf é | wc -m) = 1")));
        const Run here = triaged(repository, {.environment = {{"TZ", "JST-9"}, {"LC_ALL", "C"}}});
        QCOMPARE(findingsOf(here), "failed: letters=environment zone=environment");
        VERIFY_CONTAINS(here.findingOf({"zone", "zone"})->detail,
                        "passes with the time zone UTC (TZ=UTC0)");
        // What is pinned cannot differ on another machine.
        QCOMPARE(findingsOf(triaged(repository,
                                    {.environment = {{"TZ", "UTC0"}, {"LC_CTYPE", "C.UTF-8"}}})),
                 "passed:");
        const ScopedVariable zone("TZ", "UTC0");
        const Run elsewhere = triaged(repository);
        QCOMPARE(findingsOf(elsewhere), "failed: letters=environment zone=environment");
        QCOMPARE(elsewhere.totals.failed, 0);
    }

    void lineEndsAreTriedBothWaysAndLeaveNoTrace() {
        Files files = project("file(COPY expected.txt DESTINATION .)\n" +
                              shellTest("golden", "echo a | cmp - expected.txt"));
        files.insert("expected.txt", "a\n");
        const Scratch repository(files);
        repository.branch("windows", {{"expected.txt", "a\r\n"}});
        QCOMPARE(findingsOf(triaged(repository, {.ref = "windows"})), "failed: golden=environment");
        QCOMPARE(findingsOf(triaged(repository)), "failed: golden=environment");
        QVERIFY(repository.run({.ref = "windows", .base = "main"})
                    .changes.value()
                    .stillFailing.isEmpty());
        std::ignore = repository.commit({{".gitattributes", "*.txt text eol=lf\n"}});
        QCOMPARE(findingsOf(triaged(repository)), "passed:");
    }

    void aSoundSuiteStaysGreenAndSaysWhatWasTried() {
        const Scratch repository(project(innocents("a") +
                                         shellTest("up", "touch db", "FIXTURES_SETUP db") +
                                         shellTest("use", "test -e db", "FIXTURES_REQUIRED db")));
        const Run run = triaged(repository);
        QCOMPARE(findingsOf(run), "passed:");
        VERIFY_CONTAINS(run.notes.back().diagnosis.evidence.join('\n'),
                        "In the reverse order: passed 1 of 1");
        const Run one =
            triage({run.id, {TestId{"use", "use"}}}, [](const Event& /*event*/) {}, {}).run;
        QCOMPARE(findingsOf(one), "passed: use=unexplained");
    }

    void cancellingKeepsTheVerdictAndAChangedSetupIsRefused() {
        const Scratch repository(project(shellTest("t", "false")));
        const Run run = repository.run();
        std::stop_source stop;
        const EventSink cancel = [&stop](const Event& event) {
            if (std::holds_alternative<TestFinding>(event)) {
                stop.request_stop();
            }
        };
        QCOMPARE(findingsOf(triage({run.id}, cancel, stop.get_token()).run), "failed: t=?");
        VERIFY_CONTAINS(headlineOf(Store(dataHome()).load(run.id)).detail,
                        "experiments stopped before their end");
        Project(repository.path()).saveSettings({.everyTarget = {.environment = {{"A", "1"}}}});
        QCOMPARE(triage({run.id}, cancel, {}).obstacle.value().code, "setup-changed");
    }
};

SHAKEDOWN_SUITE(TriageTest)
#include "triage_test.moc"
