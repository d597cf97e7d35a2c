#include "perf/unpaired.h"

#include "model/text.h"
#include "perf/decision.h"

#include <QHash>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

/// Less strict than for pairs, as nothing that is found here fails a run.
constexpr double unpairedAlpha = 0.05;

std::vector<double> samplesOf(const Benchmark& benchmark) {
    return benchmark.headSamples.empty() && benchmark.head ? std::vector{*benchmark.head}
                                                           : benchmark.headSamples;
}

/// Evenly spaced through the sorted values, as the tests pair each sample with all of the other
/// side's.
std::vector<double> thinned(std::vector<double> values) {
    constexpr std::size_t most = 500;
    if (values.size() <= most) {
        return values;
    }
    std::ranges::sort(values);
    std::vector<double> kept(most);
    for (std::size_t i = 0; i < most; ++i) {
        kept[i] = values[(2 * i + 1) * values.size() / (2 * most)];
    }
    return kept;
}

std::vector<double> logsOf(std::vector<double> values) {
    std::ranges::transform(values, values.begin(), [](double value) { return std::log(value); });
    return values;
}

Benchmark alone(const Benchmark& one) {
    return {.name = one.name,
            .unit = one.unit,
            .better = one.better,
            .threshold = one.threshold,
            .verdict = BenchmarkVerdict::Inconclusive,
            .evidence = Evidence::Unpaired,
            .advisory = one.advisory};
}

void addBase(Benchmark& result, const Benchmark& base) {
    if (base.verdict == BenchmarkVerdict::Error || samplesOf(base).empty()) {
        result.detail = tr("On the base: %1").arg(base.detail);
    } else if (base.unit != result.unit) {
        result.detail = tr("The base is in “%1” and this in “%2”").arg(base.unit, result.unit);
    } else {
        result.baseSamples = samplesOf(base);
        result.base = medianIfAny(result.baseSamples);
    }
}

/// All but a verdict that needs the test.
Benchmark compared(const Benchmark* base, const Benchmark& head) {
    Benchmark result = alone(head);
    if (base != nullptr) {
        addBase(result, *base);
    }
    result.headSamples = samplesOf(head);
    result.head = medianIfAny(result.headSamples);
    if (head.verdict == BenchmarkVerdict::Error || !result.head) {
        result.detail = head.detail;
        result.verdict = head.verdict == BenchmarkVerdict::Error ? head.verdict : result.verdict;
    } else if (base == nullptr) {
        result.verdict = BenchmarkVerdict::Added;
    } else if (result.base) {
        const std::optional<Location> shift =
            shiftBetween(logsOf(thinned(result.baseSamples)), logsOf(thinned(result.headSamples)));
        const double plain = *result.head / *result.base - 1;
        result.change = shift ? changeOf(*shift) : Change{plain, plain, plain};
        result.base = shift ? *result.head / (1 + result.change->estimate) : *result.base;
        result.evidence = shift ? Evidence::Unpaired : Evidence::SingleSample;
        result.verdict = shift ? verdictOf(result, false) : BenchmarkVerdict::Inconclusive;
    }
    return result;
}

void test(std::vector<Benchmark>& results) {
    std::vector<Benchmark*> family;
    std::vector<double> pValues;
    for (Benchmark& result : results) {
        if (result.hasInterval() && result.verdict == BenchmarkVerdict::Inconclusive) {
            family.push_back(&result);
            pValues.push_back(rankSumP(thinned(result.baseSamples), thinned(result.headSamples)));
        }
    }
    const std::vector<bool> significant = holmSignificant(pValues, unpairedAlpha);
    for (std::size_t i = 0; i < family.size(); ++i) {
        family[i]->verdict = verdictOf(*family[i], significant[i]);
    }
}

} // namespace

std::vector<Benchmark> compareUnpaired(const std::vector<Benchmark>& base,
                                       const std::vector<Benchmark>& head) {
    QHash<QString, const Benchmark*> unmatched;
    for (const Benchmark& one : base) {
        if (one.verdict != BenchmarkVerdict::Removed) {
            unmatched.insert(one.name, &one);
        }
    }
    std::vector<Benchmark> results;
    for (const Benchmark& one : head) {
        if (one.verdict != BenchmarkVerdict::Removed) {
            results.push_back(compared(unmatched.take(one.name), one));
        }
    }
    for (const Benchmark& one : base) {
        if (unmatched.contains(one.name)) {
            addBase(results.emplace_back(alone(one)), one);
            results.back().verdict = BenchmarkVerdict::Removed;
        }
    }
    test(results);
    return results;
}

} // namespace shakedown
