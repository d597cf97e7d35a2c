#include "jobs/bisect.h"
#include "jobs/project.h"
#include "model/verdict.h"
#include "process/files.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// Its test is the file `check`, and it does not configure while there is a file `broken`.
Files checkedProject() {
    Files files =
        project("if(EXISTS ${CMAKE_SOURCE_DIR}/broken)\nmessage(FATAL_ERROR broken)\nendif()\n"
                "add_test(NAME t COMMAND sh check WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})");
    files.insert("check", "true");
    return files;
}

/// Adds `count` commits, and returns them. `changes` are by their place among those.
QStringList commitSeries(const Scratch& repository, int count, const QMap<int, Files>& changes) {
    QStringList commits;
    for (int number = 0; number < count; ++number) {
        commits << repository.commit(changes.value(number));
    }
    return commits;
}

Run bisected(
    const Scratch& repository, BisectGoal goal, const QString& bad = "main",
    const EventSink& watcher = [](const Event& /*event*/) {}, const std::stop_token& stop = {}) {
    return bisect({.project = repository.path(), .ref = bad, .jobs = 1, .bisect = goal}, watcher,
                  stop);
}

QString suspectsOf(const Run& run) {
    QStringList commits;
    for (const Revision& suspect : run.bisection.value_or(Bisection()).suspects) {
        commits << suspect.commit;
    }
    return run.error ? run.error->code + ": " + run.error->summary : commits.join(' ');
}

} // namespace

class BisectTest : public QObject {
    Q_OBJECT

private slots:
    void itEndsOnTheCommitWithItsDiffAndLeavesTheCheckoutAlone() {
        const Scratch repository(checkedProject());
        const QStringList commits = commitSeries(
            repository, 9,
            {{3, {{"broken", "x"}}}, {5, {{"broken", {}}}}, {7, {{"check", "false"}}}});
        const auto before = repository.state();
        const Run run =
            Store(dataHome()).load(bisected(repository, {.name = "t", .good = commits[0]}).id);
        QCOMPARE(suspectsOf(run), commits[7]);
        QVERIFY(std::ranges::count(run.bisection->steps, CommitMark::Skipped, &BisectStep::mark) >
                0);
        VERIFY_CONTAINS(readFile(runFolder(dataHome(), run.id) + "/" + run.bisection->patch.file),
                        "+false");
        QCOMPARE(headlineOf(run).sentence,
                 commits[7].left(7) + " is the first commit where t fails");
        QCOMPARE(repository.state(), before);
        QCOMPARE(
            suspectsOf(bisected(repository, {.kind = BisectGoal::Kind::Build, .good = commits[0]},
                                commits[4])),
            commits[3]);
    }

    void commitsThatDoNotBuildLeaveARange() {
        const Scratch repository(checkedProject());
        const QStringList commits = commitSeries(
            repository, 6, {{2, {{"broken", "x"}, {"check", "false"}}}, {4, {{"broken", {}}}}});
        const Run run = bisected(repository, {.name = "t", .good = commits[0]});
        QCOMPARE(suspectsOf(run), commits.mid(2, 3).join(' '));
        QVERIFY(run.bisection->firstBad() == nullptr);
    }

    void bothEndsAreChecked() {
        const Scratch repository(checkedProject());
        const QStringList commits = commitSeries(repository, 4, {{2, {{"check", "false"}}}});
        VERIFY_CONTAINS(
            suspectsOf(bisected(repository, {.name = "t", .good = commits[0]}, commits[1])),
            "does not show that t fails");
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {.name = "t", .good = commits[2]})),
                        "is not a good revision");
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {.name = "t", .good = "main"}, commits[0])),
                        "bad-bisect-ends");
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {.name = "u", .good = commits[0]})),
                        "unknown-test");
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {.name = "t", .good = "nowhere"})),
                        "unknown-ref");
        repository.branch("fixed", {{"check", "true"}});
        std::ignore = repository.commit({});
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {.name = "t", .good = "fixed"})),
                        "Already where main left fixed, t fails");
    }

    void theCulpritMayBeInAMergedBranchOrBeTheMerge() {
        Files files = checkedProject();
        files["check"] = "! test -e a -a -e b && ! test -e c";
        const Scratch repository(files);
        const QString start = repository.git("rev-parse HEAD");
        repository.branch("a", {{"a", "x"}});
        repository.branch("c", {{"c", "x"}});
        repository.git("checkout -b other");
        commitSeries(repository, 2, {});
        repository.git("merge --no-ff --no-edit c");
        commitSeries(repository, 2, {});
        QCOMPARE(suspectsOf(bisected(repository, {.name = "t", .good = start}, "other")),
                 repository.git("rev-parse c"));
        repository.git("checkout main");
        std::ignore = repository.commit({{"b", "x"}});
        repository.git("merge --no-edit a");
        const QString merge = repository.git("rev-parse HEAD");
        commitSeries(repository, 2, {});
        QCOMPARE(suspectsOf(bisected(repository, {.name = "t", .good = start})), merge);
        QCOMPARE(suspectsOf(bisected(Scratch(repository, {"--depth=4"}),
                                     {.name = "t", .good = merge + "^"})),
                 merge);
    }

    void aFlakyTestIsRepeatedUntilAPassMeansSomething() {
        const QTemporaryDir outside;
        const QString counter = outside.filePath("n");
        const Scratch repository(checkedProject());
        const QStringList commits =
            commitSeries(repository, 8,
                         {{2,
                           {{"check", "echo >>" + counter + "; test $(($(wc -l <" + counter +
                                          ") % 6)) != 0"}}}});
        const Run run = bisected(repository, {.name = "t", .good = commits[0]});
        QCOMPARE(suspectsOf(run), commits[2]);
        QVERIFY(run.bisection->tries >= 25);
    }

    void aCaseThatNeedsCompanyOrIsNewIsFoundToo() {
        const Scratch repository(project(googleTest("g", "Good.*")));
        const QStringList commits = commitSeries(
            repository, 4, {{2, project(googleTest("g", "State.Spoils:State.NeedsFresh"))}});
        const Run run = bisected(repository, {.name = "State.NeedsFresh", .good = commits[0]});
        QCOMPARE(suspectsOf(run), commits[2]);
        QCOMPARE(run.bisection->company, Company::Program);
    }

    void whatATryLeavesDoesNotCountAgainstTheNext() {
        const Scratch repository(checkedProject());
        const QStringList commits =
            commitSeries(repository, 6, {{1, {{"check", "mkdir out"}}}, {4, {{"check", "false"}}}});
        const Run run = bisect({.project = repository.path(),
                                .ref = "main",
                                .repetition = {.times = 5},
                                .bisect = BisectGoal{.name = "t", .good = commits[0]}},
                               [](const Event& /*event*/) {}, {});
        QCOMPARE(suspectsOf(run), commits[4]);
        QVERIFY(!run.bisection->flaky);
    }

    void aTestThatLeansOnAnotherIsRunAfterIt() {
        const auto version = [](const QString& word) {
            return project(shellTest("gen", "echo " + word + " >made") +
                           shellTest("use", "grep ok made"));
        };
        const Scratch repository(version("ok"));
        const QStringList commits = commitSeries(repository, 4, {{2, version("bad")}});
        QCOMPARE(suspectsOf(bisected(repository, {.name = "use", .good = commits[0]})), commits[2]);
    }

    void uncommittedChangesAreTheLastCommit() {
        const Scratch repository(checkedProject());
        const QStringList commits = commitSeries(repository, 2, {});
        repository.write({{"check", "false"}});
        QCOMPARE(headlineOf(bisected(repository, {.name = "t", .good = commits[0]}, {})).sentence,
                 "It is with the uncommitted changes that t fails");
    }

    void aSlowerBenchmarkIsTracedToItsLargestStep() {
        const Scratch repository(timedProject("echo 100"));
        const QStringList commits = commitSeries(
            repository, 7, {{1, {{"bench", "echo 105"}}}, {4, {{"bench", "echo 160"}}}});
        const BisectGoal goal{
            .kind = BisectGoal::Kind::Benchmark, .name = "time", .good = commits[0]};
        QCOMPARE(suspectsOf(bisected(repository, goal)), commits[4]);
        VERIFY_CONTAINS(suspectsOf(bisected(repository, {goal.kind, "time", {}, commits[4]})),
                        "is not a good revision");
    }

    void itResumesWithoutRepeatingAStep() {
        const Scratch repository(checkedProject());
        const QStringList commits = commitSeries(repository, 12, {{9, {{"check", "false"}}}});
        std::stop_source stop;
        const Run stopped = bisected(
            repository, {.name = "t", .good = commits[0]}, "main",
            [&stop](const Event& event) {
                if (const auto* state = std::get_if<Bisection>(&event);
                    state != nullptr && state->steps.size() == 3) {
                    stop.request_stop();
                }
            },
            stop.get_token());
        QCOMPARE(stopped.verdict, Verdict::Cancelled);
        VERIFY_CONTAINS(headlineOf(stopped).detail, "It can be resumed");
        std::ignore = repository.commit({{"check", "true"}}); // The branch moves on meanwhile.
        const Run done = resumeBisect(stopped.id, [](const Event& /*event*/) {}, {});
        QCOMPARE(suspectsOf(done), commits[9]);
        QVERIFY(done.bisection->steps.size() <= 6);
        QCOMPARE(errorCodeOf([&] { resumeBisect(done.id, [](const Event& /*event*/) {}, {}); }),
                 "nothing-to-resume");
    }
};

SHAKEDOWN_SUITE(BisectTest)
#include "bisect_test.moc"
