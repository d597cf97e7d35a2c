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

enum class BenchmarkVerdict { Slower, Faster, Unchanged, Inconclusive, Added, Removed, Error };

constexpr auto namesOf(BenchmarkVerdict /*tag*/) {
    return std::array{"slower", "faster", "unchanged", "inconclusive", "added", "removed", "error"};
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

    [[nodiscard]] bool failsRun() const {
        return verdict == BenchmarkVerdict::Slower || verdict == BenchmarkVerdict::Error;
    }
};

/// "slower: +14.2% (95% interval +12.8% to +15.6%, 16 alternating pairs)".
QString summaryOf(const Benchmark& benchmark);

} // namespace shakedown
