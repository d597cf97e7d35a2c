#include "model/verdict.h"
#include "reports/text_report.h"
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
