#include "model/run.h"
#include "perf/comparison.h"
#include "support/suite.h"

#include <QRandomGenerator>
#include <cmath>

using namespace shakedown;

namespace {

struct Noise {
    double jitter = 0.02;   ///< The most that a sample is off, either way.
    double drift = 0.002;   ///< The same for the machine's speed, from one sample to the next.
    double warming = 0;     ///< By which each sample is slower than the one before.
    double outliers = 0.02; ///< The share of samples that take twice as long.
    double slowMode = 0;    ///< The share that take a tenth longer.
};

/// A simulated machine, on which each sample takes a tenth of a second.
struct Machine {
    QRandomGenerator random;
    Noise noise;
    double speed = 1;
    double seconds = 0;

    double around(double spread) { return 1 + spread * (random.bounded(2.0) - 1); }
    double sometimes(double share, double factor) {
        return random.bounded(1.0) < share ? factor : 1;
    }

    Measurable benchmark(const QString& name, double cost, Better better = Better::Lower) {
        const auto sample = [this, cost] {
            seconds += 0.1;
            speed *= around(noise.drift) + noise.warming;
            double value = cost * speed * around(noise.jitter);
            value *= sometimes(noise.outliers, 2);
            return Sample{.value = value * sometimes(noise.slowMode, 1.1)};
        };
        return {.name = name, .better = better, .sample = sample};
    }

    /// 27 benchmarks, of which the first costs `first` where the others cost 100.
    std::vector<Measurable> suite(double first) {
        std::vector<Measurable> all;
        for (int i = 0; i < 27; ++i) {
            all.push_back(benchmark(QString::number(i), i == 0 ? first : 100));
        }
        return all;
    }

    ComparisonSettings settings(double budget = 0) {
        return {.budget = budget, .clock = [this] {
                    return seconds;
                }};
    }
};

EventSink into(Run& run) {
    return [&run](const Event& event) {
        run.apply(event);
    };
}

Run compared(const std::vector<Measurable>& base, const std::vector<Measurable>& head, quint32 seed,
             const ComparisonSettings& settings = {}) {
    Run run;
    compareBenchmarks(base, head, into(run), seed, settings);
    return run;
}

QString verdictsOf(const Run& run) {
    QStringList all;
    for (const Benchmark& benchmark : run.benchmarks) {
        all << benchmark.name + "=" + verdictText(benchmark);
    }
    return all.join(' ');
}

Measurable table(const QString& name, const std::vector<Reading>& rows) {
    return {.name = name, .sample = [rows] {
                return Sample{.readings = rows};
            }};
}

} // namespace

Q_DECLARE_METATYPE(Noise)

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void findsAPlantedSlowdownAndNothingElse_data() {
        QTest::addColumn<Noise>("noise");
        QTest::addColumn<int>("leastFound");
        QTest::newRow("quiet") << Noise{} << 38;
        QTest::newRow("drift") << Noise{.drift = 0.015, .warming = 0.002} << 38;
        QTest::newRow("outliers") << Noise{.outliers = 0.08} << 30;
        QTest::newRow("two modes") << Noise{.slowMode = 0.25} << 20;
        QTest::newRow("under load") << Noise{.jitter = 0.3, .outliers = 0.2} << 0;
    }

    void findsAPlantedSlowdownAndNothingElse() {
        QFETCH(Noise, noise);
        QFETCH(int, leastFound);
        int found = 0;
        int alarmed = 0;
        int dismissed = 0;
        for (quint32 seed = 0; seed < 40; ++seed) {
            Machine machine{QRandomGenerator(seed), noise};
            const Run run =
                compared(machine.suite(100), machine.suite(105), seed, machine.settings());
            const int planted = run.benchmarks[0].verdict == BenchmarkVerdict::Slower ? 1 : 0;
            found += planted;
            dismissed += run.benchmarks[0].verdict == BenchmarkVerdict::Unchanged ? 1 : 0;
            alarmed += run.benchmarksThatAre(BenchmarkVerdict::Slower) > planted ||
                               run.benchmarksThatAre(BenchmarkVerdict::Faster) > 0
                           ? 1
                           : 0;
        }
        qInfo("Of 40: found %d, called unchanged %d, with a false alarm %d", found, dismissed,
              alarmed);
        QVERIFY(found >= leastFound);
        QVERIFY(alarmed <= 2);
        QCOMPARE(dismissed, 0);
    }

    void theUndecidedGetWhatTheBudgetAllows() {
        const auto settle = [](double budget) {
            Machine machine{QRandomGenerator(7), {.jitter = 0.04, .outliers = 0}};
            const Run run =
                compared(machine.suite(100), machine.suite(100), 7, machine.settings(budget));
            return std::pair(run.benchmarksThatAre(BenchmarkVerdict::Unchanged), machine.seconds);
        };
        const double screening = (27 + 2) * 6 * 0.2;
        const auto [few, brief] = settle(40);
        const auto [all, longer] = settle(4000);
        QVERIFY(few < 20 && brief > screening + 35 && brief < screening + 40.1);
        QCOMPARE(all, 27);
        QVERIFY(longer < 400); // It stops when nothing is left to decide.
    }

    void measuringMoreSettlesWhatWasInconclusive() {
        Machine machine{QRandomGenerator(8), {.jitter = 0.25, .outliers = 0}};
        const std::vector<Measurable> base = machine.suite(100);
        const std::vector<Measurable> head = machine.suite(107);
        Run run = compared(base, head, 8, machine.settings(1));
        const std::vector<Benchmark> earlier = run.benchmarks;
        QCOMPARE(earlier[0].verdict, BenchmarkVerdict::Inconclusive);
        measureFurther(base, head, earlier, {"0"}, into(run), 9, machine.settings(600));
        QCOMPARE(run.benchmarks[0].verdict, BenchmarkVerdict::Slower);
        QCOMPARE(run.benchmarks[1].headSamples, earlier[1].headSamples);
    }

    void freshPairsAreKeptAndScreeningPairsAreNot() {
        const std::vector base{
            table("t", {{.name = "moved", .value = 1}, {.name = "same", .value = 1}})};
        const std::vector head{
            table("t", {{.name = "moved", .value = 2}, {.name = "same", .value = 1}})};
        Run run = compared(base, head, 1);
        QCOMPARE(run.benchmarks[0].headSamples.size(), 16);
        QCOMPARE(run.benchmarks[1].headSamples.size(), 6);
        measureFurther(base, head, std::vector(run.benchmarks), {"moved", "same"}, into(run), 2);
        QCOMPARE(verdictsOf(run), "moved=slower same=unchanged");
        QCOMPARE(run.benchmarks[0].headSamples.size(), 32);
        QCOMPARE(run.benchmarks[1].headSamples.size(), 16);
    }

    void theControlShowsTheNoise() {
        const auto noiseAt = [](double jitter) {
            Machine machine{QRandomGenerator(1), {.jitter = jitter, .drift = 0}};
            return compared(machine.suite(100), machine.suite(300), 1, machine.settings())
                .noise.value();
        };
        QCOMPARE(noiseAt(0.01).pairs, 12);
        QVERIFY(noiseAt(0.01).typical < 0.01);
        QVERIFY(noiseAt(0.2).typical > 0.05);
    }

    void rulesSetThresholdAndDirection() {
        const auto rows = [](double value) {
            return std::vector{table("t", {{.name = "a/loose", .value = value},
                                           {.name = "a/strict", .value = value},
                                           {.name = "hits", .value = value, .advisory = true},
                                           {.name = "misses", .value = value, .advisory = true}})};
        };
        const Run run =
            compared(rows(100), rows(105), 1,
                     {.rules = {{"a/*", 0.1}, {"*strict", 0.01}, {"hits", {}, Better::Higher}}});
        QCOMPARE(verdictsOf(run), "a/loose=unchanged a/strict=slower hits=faster misses=higher");
        QVERIFY(!run.benchmarks[3].failsRun());
    }

    void rowsComeAndGoAndACrashTakesThemAll() {
        const Measurable before =
            table("t", {{.name = "kept", .value = 1}, {.name = "old", .value = 1}});
        const Measurable after =
            table("t", {{.name = "kept", .value = 1}, {.name = "new", .value = 1}});
        const Measurable crashing{.name = "t", .sample = [] {
                                      return Sample{.problem = "crashed"};
                                  }};
        int calls = 0;
        const Measurable forgetful{.name = "t", .sample = [&] {
                                       return (++calls == 3 ? after : before).sample();
                                   }};
        QCOMPARE(verdictsOf(compared({before}, {after}, 1)),
                 "kept=unchanged new=added old=removed");
        QCOMPARE(verdictsOf(compared({before}, {crashing}, 1)), "kept=error old=error");
        QCOMPARE(verdictsOf(compared({crashing}, {crashing}, 1)), "t=error");
        QCOMPARE(verdictsOf(compared({crashing}, {after}, 1)),
                 "kept=inconclusive new=inconclusive");
        VERIFY_CONTAINS(verdictsOf(compared({before}, {forgetful}, 1)), "old=error");
    }

    void oneBuildAloneIsOnlyMeasured() {
        Run run;
        measureBenchmarks(
            {table("t", {{.name = "x", .value = 3}}), table("u", {{.name = "x", .value = 4}})},
            into(run), 1);
        QCOMPARE(verdictsOf(run), "x=measured u: x=measured");
        QCOMPARE(run.benchmarks[1].head.value(), 4.0);
    }

    void higherCanBeBetter() {
        Machine machine{QRandomGenerator(3)};
        const Run run = compared({machine.benchmark("rate", 100, Better::Higher)},
                                 {machine.benchmark("rate", 70, Better::Higher)}, 3);
        const Benchmark& rate = run.benchmarks.at(0);
        QCOMPARE(rate.verdict, BenchmarkVerdict::Slower);
        QVERIFY(std::abs(rate.change.value().estimate + 0.3) < 0.03);
        QCOMPARE(rate.head.value() / rate.base.value() - 1, rate.change.value().estimate);
    }

    void heavyNoiseIsInconclusive() {
        QRandomGenerator random(4);
        const Measurable noisy{.name = "n", .sample = [&random] {
                                   return Sample{.value = 1 + random.bounded(1.0)};
                               }};
        QCOMPARE(compared({noisy}, {noisy}, 4, {.budget = 1e-9}).benchmarks.at(0).verdict,
                 BenchmarkVerdict::Inconclusive);
    }

    void aCrashInAnySampleIsAnError() {
        int calls = 0;
        const Measurable steady{.name = "b", .sample = [] {
                                    return Sample{.value = 1};
                                }};
        const Measurable failing{.name = "b", .sample = [&calls] {
                                     return ++calls == 4 ? Sample{.problem = "crashed"}
                                                         : Sample{.value = 1};
                                 }};
        QCOMPARE(compared({steady}, {failing}, 5).benchmarks.at(0).verdict,
                 BenchmarkVerdict::Error);
        calls = 0;
        QCOMPARE(compared({failing}, {steady}, 5).benchmarks.at(0).verdict,
                 BenchmarkVerdict::Inconclusive);
    }

    void aProvenSlowdownOutlivesAFailureOfTheBase() {
        const auto failingAt = [](int last) {
            return std::vector{Measurable{.name = "b", .sample = [last]() mutable {
                                              return --last == 0 ? Sample{.problem = "crashed"}
                                                                 : Sample{.value = 1};
                                          }}};
        };
        const std::vector head{table("b", {{.name = "b", .value = 2}})};
        const Run first = compared(failingAt(0), head, 1);
        for (const int call : {1, 5}) {
            Run run = first;
            measureFurther(failingAt(call), head, first.benchmarks, {"b"}, into(run), 2);
            QCOMPARE(verdictsOf(run), "b=slower");
            QCOMPARE(run.benchmarks[0].detail, "On the base: crashed");
        }
    }

    void aCountOfZeroMattersOnlyIfItDecides() {
        const auto rows = [](std::optional<double> value) {
            std::vector<Reading> all;
            for (const char* name : {"hits", "misses", "other"}) {
                all.push_back({.name = name,
                               .value = value,
                               .skipped = !value,
                               .advisory = true,
                               .none = !value});
            }
            return std::vector{table("t", all)};
        };
        QCOMPARE(verdictsOf(compared(
                     rows(5), rows({}), 1,
                     {.rules = {{"hits", {}, Better::Higher}, {"misses", {}, Better::Lower}}})),
                 "hits=error misses=inconclusive other=removed");
    }

    void benchmarksPairByNameUnlessProgramsShareOne() {
        const auto in = [](const char* program, const char* name, double value) {
            return Measurable{.program = program, .name = name, .sample = [value] {
                                  return Sample{.value = value};
                              }};
        };
        const Run run =
            compared({in("old", "moved", 1), in("a", "twin", 1), in("b", "twin", 5)},
                     {in("new", "moved", 2), in("b", "twin", 5), in("a", "twin", 1)}, 6);
        QCOMPARE(run.benchmarks.at(0).verdict, BenchmarkVerdict::Slower);
        QCOMPARE(run.benchmarks.at(1).name, "b: twin");
        QCOMPARE(run.benchmarksThatAre(BenchmarkVerdict::Unchanged), 2);
    }
};

SHAKEDOWN_SUITE(ComparisonTest)
#include "comparison_test.moc"
