#include "jobs/measure_more.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "model/verdict.h"
#include "process/turns.h"
#include "reports/text_report.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString verdictsOf(const Run& run) {
    QStringList all;
    for (const Benchmark& benchmark : run.benchmarks) {
        all << benchmark.name + "=" + nameOf(benchmark.verdict);
    }
    all.sort();
    return all.join(' ');
}

QString namesIn(const QList<TestId>& tests) {
    QStringList names;
    std::ranges::transform(tests, std::back_inserter(names), &TestId::name);
    names.sort();
    return names.join(' ');
}

/// The times are stated rather than taken, so that the verdicts do not depend on this machine.
QString benchmarkProgram(const QString& registrations) {
    return R"(#include <benchmark/benchmark.h>
#include <cstdio>
#ifndef NDEBUG
#error Not optimised
#endif
void add(const char* name, double seconds) {
    benchmark::RegisterBenchmark(name, [seconds](benchmark::State& state) {
        if (seconds == 0) state.SkipWithError("no device");
        for (auto _ : state) state.SetIterationTime(seconds);
    })->UseManualTime();
}
int main(int argc, char** argv) {
    std::puts("Using device: none");
    )" + registrations +
           R"(
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
})";
}

void ignore(const Event& /*event*/) {}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void marksTestsNewlyFailingFixedOrStillFailing() {
        const Scratch repository(project(shellTest("breaks", "true") + shellTest("mends", "false") +
                                         shellTest("stays", "false") +
                                         shellTest("removed", "false")));
        repository.branch("next",
                          project(shellTest("breaks", "false") + shellTest("mends", "true") +
                                  shellTest("stays", "false") + shellTest("added", "false")));
        const Run run = repository.run({.ref = "next", .base = "main"});
        const TestChanges changes = run.changes.value();
        QCOMPARE(namesIn(changes.newlyFailing), "added breaks");
        QCOMPARE(namesIn(changes.fixed), "mends");
        QCOMPARE(namesIn(changes.stillFailing), "stays");
        VERIFY_CONTAINS(headlineOf(run).detail,
                        "2 failures are new on this branch; 1 fails on main too");
        VERIFY_CONTAINS(runText(run), "No benchmarks were found");
    }

    void findsAndComparesGoogleBenchmarkPrograms() {
        const Scratch repository(
            project("find_package(benchmark REQUIRED)\nadd_executable(speed EXCLUDE_FROM_ALL "
                    "speed.cpp)\ntarget_link_libraries(speed benchmark::benchmark)\n" +
                        shellTest("t", "true"),
                    "CXX"));
        repository.commit(
            {{"speed.cpp",
              benchmarkProgram(
                  R"c(add("f<a*>(1.0)", 1); add("same", 1); add("old", 1); add("fails", 1);)c")}});
        repository.branch(
            "next",
            {{"speed.cpp",
              benchmarkProgram(
                  R"c(add("f<a*>(1.0)", 1.25); add("same", 1); add("new", 1); add("fails", 0);)c")}});
        const ScopedVariable leftOver("BENCHMARK_FILTER", "same");
        const Run run = repository.run({.ref = "next", .base = "main"});
        QCOMPARE(verdictsOf(run).remove("/manual_time"),
                 "f<a*>(1.0)=slower fails=error new=added old=removed same=unchanged");
        QCOMPARE(run.benchmarks[0].change.value().estimate, 0.25);
        QCOMPARE(run.benchmarks[0].base.value(), 1e9);
        QCOMPARE(headlineOf(run).sentence, "1 benchmark is slower and 1 benchmark fails to run");
    }

    void comparesWhatAPatternCaptures_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        QTest::newRow("faster") << "echo Rate: 1; echo Rate: 1,500.5" << "passed rate=faster";
        QTest::newRow("within its threshold") << "echo Rate: 960" << "passed rate=unchanged";
        QTest::newRow("slower") << "echo Rate: 900" << "failed rate=slower";
        QTest::newRow("redrawn") << R"(printf 'Rate: 1000\rRate: 500')" << "failed rate=slower";
        QTest::newRow("silent") << "true" << "failed rate=error";
        QTest::newRow("zero") << "echo Rate: 0" << "failed rate=error";
        QTest::newRow("decimal comma") << "echo Rate: 999,5" << "failed rate=error";
        QTest::newRow("fails after printing") << "echo Rate: 1000; false" << "failed rate=error";
    }

    void comparesWhatAPatternCaptures() {
        QFETCH(QString, script);
        const Scratch repository(project(shellTest("t", "true")));
        repository.commit(
            {{"bench", "echo Rate: 1000"},
             {"shakedown.json", R"j({"benchmarks": [{"name": "rate", "command": ["sh", "bench"],
            "pattern": "Rate: ([0-9.,]+)", "better": "higher", "threshold": 0.05}]})j"}});
        repository.write({{"bench", script}});
        const Run run = repository.run({.base = "main"});
        QTEST(nameOf(run.verdict) + (" " + verdictsOf(run)), "expected");
    }

    void measuringMoreGoesOnWithTheSameCommitsAndTheSameRun() {
        const Scratch repository(timedProject("echo 100"));
        repository.write({{"bench", "echo 150"}});
        const Run first = repository.run({.base = "main"});
        repository.commit({{"bench", "echo 70"}});
        QCOMPARE(verdictsOf(repository.run({.benchmarks = true})), "time=measured");

        QVERIFY(!measureMore({first.id, {"time"}}, ignore, {}).obstacle);
        const Run stored = Store(dataHome()).load(first.id);
        QCOMPARE(stored.verdict, Verdict::Failed);
        QCOMPARE(stored.benchmarks.at(0).headSamples, std::vector<double>(32, 150));
        QCOMPARE(stored.stages.size(), first.stages.size());
        QCOMPARE(errorCodeOf([&] { measureMore({first.id, {"typo"}}, ignore, {}); }),
                 "nothing-to-measure");
    }

    void measuringMoreLosesNothingWhenItCannotFinish() {
        const Scratch repository(timedProject("echo 100"));
        repository.write({{"bench", "echo 150"}});
        const Run first = repository.run({.base = "main"});
        std::stop_source stop;
        const auto cancelMidway = [&stop](const Event& event) {
            const auto* now = std::get_if<StageProgressed>(&event);
            if (now != nullptr && now->progress.done == 5 &&
                now->progress.activity.endsWith("time")) {
                stop.request_stop();
            }
        };
        const Run cancelled = measureMore({first.id, {"time"}}, cancelMidway, stop.get_token()).run;
        QCOMPARE(cancelled.verdict, Verdict::Failed);
        QCOMPARE(cancelled.benchmarks.at(0).headSamples, first.benchmarks.at(0).headSamples);

        Project(repository.path()).saveSettings({.everyTarget = {.defines = {{"FAST", "ON"}}}});
        const MeasuredMore refused = measureMore({first.id, {"time"}}, ignore, {});
        QCOMPARE(refused.obstacle.value().code, "setup-changed");
        QCOMPARE(refused.run.verdict, Verdict::Failed);
        Project(repository.path()).saveSettings({.benchmarks = {{"time", {"echo", "1"}, "(.+)"}}});
        VERIFY_CONTAINS(measureMore({first.id, {"time"}}, ignore, {}).obstacle.value().summary,
                        "“Benchmark commands” has changed");
    }

    void aChangedVariableIsNoticedWithoutShowingItsValue() {
        const Scratch repository(timedProject("echo 100"));
        const auto setKey = [&repository](const QString& value) {
            Project(repository.path())
                .saveSettings({.everyTarget = {.environment = {{"KEY", value}}}});
        };
        setKey("secret one");
        const Run first = repository.run({.base = "main"});
        QVERIFY(!measureMore({first.id, {"time"}}, ignore, {}).obstacle);

        setKey("secret two");
        const Diagnosis refusal = measureMore({first.id, {"time"}}, ignore, {}).obstacle.value();
        VERIFY_CONTAINS(refusal.summary, "“Variables” has changed");
        VERIFY_CONTAINS(refusal.evidence.value(0), "Then: KEY (digest ");
        QVERIFY(refusal.evidence.filter("secret").isEmpty());
    }

    void comparesTwoTargetsAndSaysSo() {
        const Scratch repository(timedProject("echo ${COST:-100}"));
        const Run run = repository.run({.baseTarget = "slow"});
        QCOMPARE(verdictsOf(run), "time=faster");
        QCOMPARE(sideNames(run).first, "slow");
        VERIFY_CONTAINS(runText(run), "The two sides ran on different targets");
    }

    void waitsForOtherJobsBeforeItMeasures() {
        const Scratch repository(timedProject("echo 100"));
        std::optional<Working> other(std::in_place, dataHome() + "/turns", std::stop_token(),
                                     nullptr);
        bool measuredTooSoon = false;
        const auto watch = [&](const Event& event) {
            const auto* now = std::get_if<StageProgressed>(&event);
            if (now != nullptr && now->progress.activity.startsWith("Waiting for Shakedown")) {
                other.reset();
            }
            measuredTooSoon =
                measuredTooSoon || (other && std::holds_alternative<Benchmark>(event));
        };
        const Run run = runJob({.project = repository.path(), .base = "main"}, watch, {});
        QCOMPARE(verdictsOf(run), "time=unchanged");
        QVERIFY(!measuredTooSoon);
    }

    void reportsSizesAndTimesTheBuildOnlyWhenAsked() {
        const Scratch repository(
            project("add_library(table STATIC table.c)\n" + shellTest("t", "true"), "C"));
        repository.commit({{"table.c", "char table[1000] = {1};"}});
        repository.write({{"table.c", "char table[101000] = {1};"}});
        const Run run = repository.run({.base = "main"});
        QCOMPARE(run.buildMetrics.size(), 1);
        QCOMPARE(run.buildMetrics[0].head.value() - run.buildMetrics[0].base.value(), 100'000.0);
        const BuildMetric time =
            repository.run({.base = "main", .timeBuild = true}).buildMetrics.at(0);
        QCOMPARE(time.name, "Build time");
        QVERIFY(time.base.value() > 0 && time.head.value() > 0);
    }

    void oneSentenceWeighsTestsBenchmarksAccuracyAndCoverage() {
        Run run;
        const auto sentenceWith = [&run](const Event& event) {
            run.apply(event);
            run.apply(judge(run));
            return headlineOf(run).sentence;
        };
        run.apply(TestResult{.id = {"t", "t"}, .status = Status::Passed});
        run.apply(AccuracyResult{.name = "a", .status = Status::Passed});
        Benchmark benchmark{
            .name = "b", .verdict = BenchmarkVerdict::Unchanged, .change = Change()};
        QCOMPARE(sentenceWith(benchmark),
                 "1 test passes, 1 accuracy check passes and no benchmark is slower");
        benchmark.verdict = BenchmarkVerdict::Inconclusive;
        QCOMPARE(sentenceWith(benchmark), "1 test passes and 1 accuracy check passes");
        QCOMPARE(sentenceWith(Coverage{.files = {{"f.c", {1}, {2}, {2}}},
                                       .changedSince = "main",
                                       .changedMinimum = 0.5}),
                 "Too few changed lines are covered");
        run.apply(RevisionResolved{Side::Head, {.merge = Merge{"main"}}});
        QCOMPARE(
            sentenceWith(AccuracyResult{.name = "a", .status = Status::Failed}),
            "1 accuracy check fails and too few changed lines are covered when merged into main");
        QCOMPARE(run.verdict, Verdict::Failed);
    }

    void aBaseThatDoesNotBuildIsNotAPass() {
        const Scratch repository(project("message(FATAL_ERROR broken)"));
        repository.branch("next", project(shellTest("t", "true")));
        const Run run = repository.run({.ref = "next", .base = "main"});
        QCOMPARE(outline(run), "error/configure-failed: t=passed");
        VERIFY_CONTAINS(headlineOf(run).sentence, "The base could not be built");
    }
};

SHAKEDOWN_SUITE(CompareTest)
#include "compare_test.moc"
