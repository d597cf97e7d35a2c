#include "perf/comparison.h"

#include "model/text.h"
#include "perf/statistics.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

constexpr int screeningPairs = 6;
constexpr int confirmingPairs = 16;
constexpr double alpha = 0.02;
constexpr double secondsForUndecided = 30; ///< For all that are neither suspect nor settled.

struct Trial {
    const Measurable* base = nullptr;
    const Measurable* head = nullptr;
    Benchmark result;
    bool broken = false; ///< A side gave no value, and `result` says what follows from that.
    double seconds = 0;
};

/// By name, so that a benchmark may move to another program, unless two programs share the name.
std::vector<Trial> pairUp(const std::vector<Measurable>& base,
                          const std::vector<Measurable>& head) {
    QHash<QString, std::size_t> positions;
    std::vector<Trial> trials;
    for (const auto* side : {&head, &base}) {
        for (const Measurable& one : *side) {
            const bool shared = std::ranges::count(head, one.name, &Measurable::name) > 1 ||
                                std::ranges::count(base, one.name, &Measurable::name) > 1;
            const QString name = shared ? one.program + ": " + one.name : one.name;
            if (!positions.contains(name)) {
                positions.insert(name, trials.size());
                trials.push_back({.result = {name, one.unit, one.better, one.threshold}});
            }
            Trial& trial = trials[positions.value(name)];
            (side == &head ? trial.head : trial.base) = &one;
        }
    }
    return trials;
}

void takeSample(Trial& trial, Side side) {
    const bool head = side == Side::Head;
    const Sample sample = (head ? trial.head : trial.base)->sample();
    Benchmark& result = trial.result;
    if (sample.value) {
        (head ? result.headSamples : result.baseSamples).push_back(*sample.value);
        return;
    }
    if (result.verdict == BenchmarkVerdict::Error) {
        return; // The failure of the revision under test is the one to show.
    }
    trial.broken = true;
    result.change.reset();
    result.output = sample.output;
    result.detail = head ? sample.problem : tr("On the base: %1").arg(sample.problem);
    result.verdict =
        head && !sample.skipped ? BenchmarkVerdict::Error : BenchmarkVerdict::Inconclusive;
}

std::vector<double> logRatios(const Benchmark& benchmark) {
    std::vector<double> ratios;
    std::ranges::transform(benchmark.headSamples, benchmark.baseSamples, std::back_inserter(ratios),
                           [](double head, double base) { return std::log(head / base); });
    return ratios;
}

bool isSuspect(const Benchmark& benchmark) {
    return benchmark.change && std::abs(benchmark.change->estimate) > benchmark.threshold;
}

void conclude(Trial& trial, bool significant) {
    Benchmark& result = trial.result;
    if (trial.broken || trial.base == nullptr || trial.head == nullptr) {
        result.base =
            result.baseSamples.empty() ? std::nullopt : std::optional(median(result.baseSamples));
        result.head =
            result.headSamples.empty() ? std::nullopt : std::optional(median(result.headSamples));
        if (trial.head == nullptr) {
            result.verdict = BenchmarkVerdict::Removed;
        } else if (!trial.broken) {
            result.verdict = BenchmarkVerdict::Added;
        }
        return;
    }
    const Location ratio = hodgesLehmann(logRatios(result));
    const Change change{std::expm1(ratio.estimate), std::expm1(ratio.low), std::expm1(ratio.high)};
    result.change = change;
    result.head = median(result.headSamples);
    // Two medians can disagree with the pairs, even in sign, when the machine drifts.
    result.base = *result.head / (1 + change.estimate);
    if (significant && isSuspect(result)) {
        const bool worse = (change.estimate > 0) == (result.better == Better::Lower);
        result.verdict = worse ? BenchmarkVerdict::Slower : BenchmarkVerdict::Faster;
    } else if (change.low >= -result.threshold && change.high <= result.threshold) {
        result.verdict = BenchmarkVerdict::Unchanged;
    } else {
        result.verdict = BenchmarkVerdict::Inconclusive;
    }
}

/// Goes round all trials for each pair, so that a passing disturbance is spread over many.
void measure(const std::vector<Trial*>& trials, int pairs, const QString& phase,
             QRandomGenerator& random, const EventSink& report) {
    qint64 done = 0;
    for (int round = 0; round < pairs; ++round) {
        for (Trial* trial : trials) {
            report(StageProgressed{
                {done++, pairs * std::ssize(trials), phase + " " + trial->result.name}});
            if (trial->broken) {
                continue;
            }
            QElapsedTimer clock;
            clock.start();
            std::array sides{Side::Base, Side::Head};
            std::shuffle(sides.begin(), sides.end(), random);
            for (const Side side : sides) {
                if ((side == Side::Head ? trial->head : trial->base) != nullptr) {
                    takeSample(*trial, side);
                }
            }
            trial->seconds += static_cast<double>(clock.elapsed()) / 1000;
        }
    }
}

std::vector<Trial*> worthConfirming(const std::vector<Trial*>& screened) {
    std::vector<Trial*> chosen;
    double budget = secondsForUndecided;
    for (Trial* trial : screened) {
        const Benchmark& result = trial->result;
        const double cost = trial->seconds * confirmingPairs / screeningPairs;
        if (isSuspect(result)) {
            chosen.push_back(trial);
        } else if (result.change && result.verdict == BenchmarkVerdict::Inconclusive &&
                   cost <= budget) {
            chosen.push_back(trial);
            budget -= cost;
        }
    }
    return chosen;
}

} // namespace

void compareBenchmarks(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                       const EventSink& report, quint32 seed) {
    QRandomGenerator random(seed);
    std::vector<Trial> trials = pairUp(base, head);
    std::vector<Trial*> all;
    std::ranges::transform(trials, std::back_inserter(all), [](Trial& trial) { return &trial; });
    measure(all, screeningPairs, tr("Screening"), random, report);
    for (Trial* trial : all) {
        conclude(*trial, false);
        report(trial->result);
    }

    // The samples that made a benchmark suspect would bias its test, so it starts afresh.
    const std::vector<Trial*> suspects = worthConfirming(all);
    for (Trial* trial : suspects) {
        trial->result.baseSamples.clear();
        trial->result.headSamples.clear();
    }
    measure(suspects, confirmingPairs, tr("Confirming"), random, report);
    std::vector<double> pValues;
    std::ranges::transform(suspects, std::back_inserter(pValues), [](const Trial* trial) {
        return trial->broken ? 1.0 : signedRankP(logRatios(trial->result));
    });
    const std::vector<bool> significant = holmSignificant(pValues, alpha);
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        conclude(*suspects[i], significant[i]);
        report(suspects[i]->result);
    }
}

} // namespace shakedown
