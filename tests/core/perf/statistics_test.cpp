#include "perf/statistics.h"
#include "perf/unpaired.h"
#include "support/suite.h"

#include <QRandomGenerator>
#include <cmath>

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

/// In Python: [(i * i * factor + 7 * i) % 1009 / 1009 + shift for i in range(1, count + 1)].
std::vector<double> scattered(int count, int factor, double shift) {
    std::vector<double> values;
    for (int i = 1; i <= count; ++i) {
        values.push_back((i * i * factor + 7 * i) % 1009 / 1009.0 + shift);
    }
    return values;
}

Benchmark stored(const QString& name, std::vector<double> samples, const QString& unit = "ns") {
    return {.name = name,
            .unit = unit,
            .verdict = BenchmarkVerdict::Measured,
            .headSamples = std::move(samples)};
}

} // namespace

class StatisticsTest : public QObject {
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

    /// The values are SciPy 1.10's, from wilcoxon and mannwhitneyu.
    void agreesWithSciPy() {
        QCOMPARE(signedRankP(scattered(6, 31, -0.2)), 0.5625);
        QCOMPARE(signedRankP(scattered(16, 31, -0.3)), 0.596588134765625);
        QCOMPARE(signedRankP(scattered(24, 57, -0.45)), 0.49079859256744385);
        QCOMPARE(signedRankP(scattered(48, 11, -0.35)), 0.008464591096668528);
        QCOMPARE(rankSumP(scattered(4, 31, 0), scattered(4, 57, 0.3)), 0.05714285714285714);
        QCOMPARE(rankSumP(scattered(6, 31, 0), scattered(16, 57, 0.25)), 0.006084730542934878);
        QCOMPARE(rankSumP(scattered(10, 31, 0), scattered(10, 57, 0.5)), 7.577561757128321e-05);
        QCOMPARE(rankSumP(scattered(30, 31, 0), scattered(40, 57, 0.1)), 0.01964862730181902);
        QCOMPARE(rankSumP(scattered(64, 31, 0), scattered(96, 57, 0.08)), 0.027841860324547094);
        QCOMPARE(rankSumP({1, 1, 2, 2, 3, 5}, {2, 3, 3, 4, 6, 6, 7}), 0.050509765651485496);
        QCOMPARE(rankSumP({1, 1}, {1, 1}), 1.0);
    }

    void theUnpairedIntervalHoldsJustTheShiftsThatItsTestAccepts() {
        const std::vector<double> first = scattered(6, 31, 0);
        const Location found = shiftBetween(first, scattered(16, 57, 0.25)).value();
        const auto pAt = [&first](double shift) {
            return rankSumP(first, scattered(16, 57, 0.25 - shift));
        };
        QCOMPARE(found.estimate, 0.4506937561942517); // NumPy's median of all differences.
        QVERIFY(pAt(found.low - 1e-9) <= 0.05 && pAt(found.low + 1e-9) > 0.05);
        QVERIFY(pAt(found.high + 1e-9) <= 0.05 && pAt(found.high - 1e-9) > 0.05);
        QVERIFY(!shiftBetween({1, 2, 3}, {7, 8, 9}));
    }

    void aSingleSampleIsNeverSlower() {
        const Benchmark found = compareUnpaired({stored("b", {1})}, {stored("b", {9})}).at(0);
        QCOMPARE(found.verdict, BenchmarkVerdict::Inconclusive);
        QCOMPARE(found.evidence, Evidence::SingleSample);
        QCOMPARE(found.change.value().estimate, 8.0);
    }

    void hugeSamplesGiveTheSameShift() {
        std::vector<double> base(100'000);
        std::iota(base.begin(), base.end(), 1e6);
        std::vector<double> head = base;
        std::ranges::transform(base, head.begin(), [](double value) { return value * 1.1; });
        const Benchmark found = compareUnpaired({stored("b", base)}, {stored("b", head)}).at(0);
        QCOMPARE(found.verdict, BenchmarkVerdict::Slower);
        QVERIFY(std::abs(found.change.value().estimate - 0.1) < 1e-4);
    }

    void unpairedRunsCanLookSlowerButFailNothing() {
        const std::vector<double> usual = scattered(10, 31, 100);
        const std::vector<Benchmark> found = compareUnpaired(
            {stored("worse", usual), stored("same", usual), stored("unit", usual),
             stored("old", usual)},
            {stored("worse", scattered(10, 57, 110)), stored("same", scattered(10, 57, 100)),
             stored("unit", usual, "ms"), stored("new", usual)});
        QStringList verdicts;
        for (const Benchmark& one : found) {
            verdicts << nameOf(one.verdict);
            QVERIFY(!one.failsRun());
        }
        QCOMPARE(verdicts.join(' '), "slower unchanged inconclusive added removed");
    }
};

SHAKEDOWN_SUITE(StatisticsTest)
#include "statistics_test.moc"
