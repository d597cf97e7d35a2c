#include "perf/decision.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

std::vector<double> logRatios(const Benchmark& benchmark) {
    std::vector<double> ratios;
    std::ranges::transform(benchmark.headSamples, benchmark.baseSamples, std::back_inserter(ratios),
                           [](double head, double base) { return std::log(head / base); });
    return ratios;
}

} // namespace

Change changeOf(const Location& logRatio) {
    return {std::expm1(logRatio.estimate), std::expm1(logRatio.low), std::expm1(logRatio.high)};
}

void estimate(Benchmark& benchmark) {
    benchmark.change = changeOf(hodgesLehmann(logRatios(benchmark)));
    benchmark.head = median(benchmark.headSamples);
    // Two medians can disagree with the pairs, even in sign, when the machine drifts.
    benchmark.base = *benchmark.head / (1 + benchmark.change->estimate);
}

bool isSuspect(const Benchmark& benchmark) {
    return benchmark.change && std::abs(benchmark.change->estimate) > benchmark.threshold;
}

double plainP(const Benchmark& benchmark) {
    return signedRankP(logRatios(benchmark));
}

double sequentialP(const Benchmark& benchmark) {
    const std::vector<double> ratios = logRatios(benchmark);
    double smallest = 1;
    double penalty = 1;
    for (std::ptrdiff_t look = firstLook; look <= std::ssize(ratios); look *= 2) {
        smallest =
            std::min(smallest, penalty * signedRankP({ratios.begin(), ratios.begin() + look}));
        penalty *= 2;
    }
    return smallest;
}

BenchmarkVerdict verdictOf(const Benchmark& benchmark, bool significant) {
    const Change change = benchmark.change.value();
    if (significant && isSuspect(benchmark)) {
        const bool worse = (change.estimate > 0) == (benchmark.better == Better::Lower);
        return worse ? BenchmarkVerdict::Slower : BenchmarkVerdict::Faster;
    }
    return change.low >= -benchmark.threshold && change.high <= benchmark.threshold
               ? BenchmarkVerdict::Unchanged
               : BenchmarkVerdict::Inconclusive;
}

} // namespace shakedown
