// One benchmark, measured on the base and on the revision under test.
#pragma once

#include "model/log_span.h"
#include "model/names.h"

#include <vector>

namespace shakedown {

enum class Better { Lower, Higher };

constexpr auto namesOf(Better /*tag*/) {
    return std::array{"lower", "higher"};
}

enum class BenchmarkVerdict {
    Slower,
    Faster,
    Unchanged,
    Inconclusive,
    Added,
    Removed,
    Error,
    Measured, ///< In a run that has nothing to compare it with.
};

constexpr auto namesOf(BenchmarkVerdict /*tag*/) {
    return std::array{"slower", "faster",  "unchanged", "inconclusive",
                      "added",  "removed", "error",     "measured"};
}

/// How a program gives its numbers.
enum class BenchmarkFormat {
    Unsaid, ///< Pattern if there is a pattern, else Google Benchmark.
    GoogleBenchmark,
    Pattern,
    Catch2,
    QtTest,
    NvBench,
    PytestBenchmark,
    Command, ///< Its own time and peak memory.
    Table,   ///< CSV or JSON.
};

constexpr auto namesOf(BenchmarkFormat /*tag*/) {
    return std::array{"",        "google-benchmark", "pattern", "catch2", "qttest",
                      "nvbench", "pytest-benchmark", "command", "table"};
}

/// How the two sides' samples were taken, strongest first.
enum class Evidence { Paired, Unpaired, SingleSample };

constexpr auto namesOf(Evidence /*tag*/) {
    return std::array{"paired", "unpaired", "single-sample"};
}

/// A change as head / base - 1, with its 95% interval.
struct Change {
    double estimate = 0;
    double low = 0;
    double high = 0;
};

struct Benchmark {
    static constexpr double defaultThreshold = 0.02;

    QString name;
    QString unit;
    Better better = Better::Lower;
    double threshold = defaultThreshold;
    BenchmarkVerdict verdict = BenchmarkVerdict::Inconclusive;
    std::optional<double> base; ///< Where there is a `change`, `head` without it.
    std::optional<double> head; ///< The median of its samples.
    std::optional<Change> change;
    /// The samples behind the verdict. Where both sides ran, equal indexes are a pair.
    std::vector<double> baseSamples;
    std::vector<double> headSamples;
    QString detail; ///< What went wrong, or why one side has no value.
    LogSpan output;
    Evidence evidence = Evidence::Paired;
    bool advisory = false; ///< Nobody has said which way is better, so it decides nothing.

    [[nodiscard]] bool isProvenSlower() const {
        return verdict == BenchmarkVerdict::Slower && evidence == Evidence::Paired && !advisory;
    }
    [[nodiscard]] bool failsRun() const {
        return isProvenSlower() || verdict == BenchmarkVerdict::Error;
    }
    /// One sample a side gives a change, and nothing about its spread.
    [[nodiscard]] bool hasInterval() const { return change && evidence != Evidence::SingleSample; }
};

/// What the user says of the benchmarks whose whole name matches a glob. A later rule wins.
struct BenchmarkRule {
    QString name;
    std::optional<double> threshold;
    std::optional<Better> better;

    bool operator==(const BenchmarkRule&) const = default;
};

/// How much two samples of one and the same build differed while the benchmarks were measured.
struct MachineNoise {
    double typical = 0; ///< The median size of the difference, as a fraction.
    int pairs = 0;
};

/// What a build cost: its time, or the size of a program. It decides nothing.
struct BuildMetric {
    QString name;
    QString unit; ///< `s` or `bytes`.
    std::optional<double> base;
    std::optional<double> head;
    QString detail;
};

/// "slower: +14.2% (95% interval +12.8% to +15.6%, 16 alternating pairs)".
QString summaryOf(const Benchmark& benchmark);

/// The verdict as a word or two: "slower", or "higher" for one that is advisory.
QString verdictText(const Benchmark& benchmark);

/// Lower is more in need of a look.
int urgencyOf(const Benchmark& benchmark);

/// "1.24 ms", "23.4 MiB", "840.1 inferences/s".
QString quantityText(double value, const QString& unit);

} // namespace shakedown
