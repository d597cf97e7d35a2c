#include "perf/comparison.h"
#include "perf/statistics.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QRandomGenerator>
#include <cmath>
#include <numeric>

using namespace shakedown;

namespace {

/// The p-value by trying every assignment of signs.
double pByEnumeration(const std::vector<double>& values) {
    std::vector<double> ranks;
    double observed = 0;
    for (const double value : values) {
        double rank = 0.5;
        for (const double other : values) {
            rank += std::abs(other) < std::abs(value)
                        ? 1
                        : (std::abs(other) == std::abs(value) ? 0.5 : 0);
        }
        ranks.push_back(rank);
        observed += value > 0 ? rank : -rank;
    }
    double asExtreme = 0;
    const unsigned assignments = 1U << values.size();
    for (unsigned signs = 0; signs < assignments; ++signs) {
        double sum = 0;
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            sum += ((signs >> i) & 1U) != 0 ? ranks[i] : -ranks[i];
        }
        asExtreme += std::abs(sum) >= std::abs(observed) ? 1 : 0;
    }
    return asExtreme / assignments;
}

/// A simulated machine that drifts, with 2% jitter and a rare sample that takes twice as long.
struct Machine {
    QRandomGenerator random;
    double speed = 1;

    Measurable benchmark(const QString& name, double cost, Better better = Better::Lower) {
        const auto sample = [this, cost] {
            speed *= 0.998 + random.bounded(0.004);
            const double outlier = random.bounded(50) == 0 ? 2 : 1;
            return Sample{.value = cost * speed * outlier * (0.98 + random.bounded(0.04))};
        };
        return {.name = name, .better = better, .sample = sample};
    }
};

Run compared(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
             quint32 seed) {
    Run run;
    compareBenchmarks(base, head, [&run](const Event& event) { run.apply(event); }, seed);
    return run;
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void signedRankAgreesWithEnumeration() {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 50; ++trial) {
            std::vector<double> values(random.bounded(1, 13));
            std::ranges::generate(values, [&random] { return random.bounded(-3, 7) + 0.5; });
            QCOMPARE(signedRankP(values), pByEnumeration(values));
        }
        QCOMPARE(signedRankP({0, 0, 0}), 1.0);
    }

    void theIntervalHoldsJustTheShiftsThatTheTestAccepts() {
        QRandomGenerator random(2);
        for (const int count : {6, 9, 16}) {
            std::vector<double> values(count);
            std::ranges::generate(values, [&random] { return random.bounded(1.0); });
            const auto pAt = [&values](double shift) {
                std::vector<double> moved = values;
                std::ranges::for_each(moved, [shift](double& value) { value -= shift; });
                return pByEnumeration(moved);
            };
            const Location found = hodgesLehmann(values);
            QVERIFY(pAt(found.low - 1e-9) <= 0.05 && pAt(found.low + 1e-9) > 0.05);
            QVERIFY(pAt(found.high + 1e-9) <= 0.05 && pAt(found.high - 1e-9) > 0.05);
        }
    }

    void holmStopsAtTheFirstThatFails() {
        QCOMPARE(holmSignificant({0.03, 0.01, 0.04, 0.016}, 0.05),
                 (std::vector{false, true, false, true}));
    }

    void findsAPlantedSlowdownAndNothingElse() {
        int found = 0;
        int falseAlarms = 0;
        for (quint32 seed = 0; seed < 20; ++seed) {
            Machine machine{QRandomGenerator(seed)};
            std::vector<Measurable> base;
            std::vector<Measurable> head;
            for (int i = 0; i < 27; ++i) {
                base.push_back(machine.benchmark(QString::number(i), 100));
                head.push_back(machine.benchmark(QString::number(i), i == 0 ? 106 : 100));
            }
            const Run run = compared(base, head, seed);
            const int planted = run.benchmarks[0].verdict == BenchmarkVerdict::Slower ? 1 : 0;
            found += planted;
            falseAlarms += run.benchmarksThatAre(BenchmarkVerdict::Slower) - planted +
                           run.benchmarksThatAre(BenchmarkVerdict::Faster);
        }
        QVERIFY2(found >= 14, qPrintable(QString::number(found)));
        QCOMPARE(falseAlarms, 0);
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
        QCOMPARE(compared({noisy}, {noisy}, 4).benchmarks.at(0).verdict,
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
