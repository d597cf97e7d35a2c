#include "perf/plan.h"

#include "perf/decision.h"

#include <algorithm>
#include <tuple>

namespace shakedown {
namespace {

/// The numbers of fresh pairs at which it is decided whether to go on. They hold every look.
constexpr std::array<std::size_t, 12> steps{8,  16,  24,  32,  48,  64,
                                            96, 128, 192, 256, 384, mostPairs};

bool isUndecided(const Trial& trial) {
    return trial.open && trial.compares() && trial.pairs() < mostPairs &&
           trial.result.verdict == BenchmarkVerdict::Inconclusive;
}

/// Whatever the budget, a suspect gets fresh pairs, and more for as long as its evidence grows as
/// that of a real change would.
bool isOwed(const Trial& trial) {
    const std::size_t pairs = trial.pairs();
    return isUndecided(trial) && isSuspect(trial.result) &&
           (pairs == screeningPairs || (pairs < firstLook && trial.promise < 0.5) ||
            (pairs < 2 * firstLook && trial.promise < 0.1) ||
            (pairs < 4 * firstLook && trial.promise < 0.03));
}

/// Only a suspect has a stop before its first look, at which most turn out to have been chance.
std::size_t nextStep(const Trial& trial) {
    return *std::ranges::upper_bound(
        steps, isSuspect(trial.result) ? trial.pairs() : std::max(trial.pairs(), steps[0]));
}

std::size_t freshPairs(const Trial& trial) {
    return trial.pairs() > screeningPairs ? trial.pairs() : 0;
}

/// Lower is sooner. It is in proportion to the log of the odds against a slowdown of twice the
/// threshold, since a slowdown that is missed costs more than a verdict that is left open.
double rankOf(const Trial& trial) {
    const Change change = trial.result.change.value();
    const double threshold = std::max(trial.result.threshold, 0.001); // A rule may say 0.
    const double worse = trial.result.better == Better::Lower ? change.estimate : -change.estimate;
    const double width = change.high - change.low;
    return threshold * (threshold - worse) / (width * width + threshold * threshold);
}

/// The samples that made a benchmark suspect would bias its test, so it starts afresh.
void aimAt(Trial& trial, std::size_t goal) {
    trial.goal = goal;
    if (freshPairs(trial) == 0) {
        trial.result.baseSamples.clear();
        trial.result.headSamples.clear();
    }
}

} // namespace

std::vector<Source*> nextBatch(std::vector<Source>& sources, double left) {
    std::vector<Source*> batch;
    std::vector<std::tuple<double, double, Source*>> candidates;
    for (Source& source : sources) {
        if (std::ranges::any_of(source.trials, isOwed)) {
            batch.push_back(&source);
        }
        std::optional<double> rank;
        std::size_t pairs = 0;
        for (const Trial& trial : source.trials) {
            if (isUndecided(trial)) {
                pairs = std::max(pairs, nextStep(trial) - freshPairs(trial));
            }
            if (isUndecided(trial) && !trial.result.advisory) {
                rank = std::min(rank.value_or(rankOf(trial)), rankOf(trial));
            }
        }
        if (rank) {
            candidates.emplace_back(
                *rank, source.seconds / source.rounds * static_cast<double>(pairs), &source);
        }
    }
    if (!batch.empty()) {
        return batch;
    }
    std::ranges::sort(candidates);
    double cost = 0;
    for (const auto& [rank, seconds, source] : candidates) {
        if (cost + seconds <= (batch.empty() ? left : left / 4)) {
            batch.push_back(source);
            cost += seconds;
        }
    }
    return batch;
}

void aimAtNextStep(Source* source) {
    for (Trial& trial : source->trials) {
        if (isUndecided(trial)) {
            aimAt(trial, nextStep(trial));
        }
    }
}

void aimAtNextLook(Trial& trial) {
    std::size_t look = firstLook;
    while (look <= trial.pairs()) {
        look *= 2;
    }
    aimAt(trial, look);
}

std::size_t pairsMissing(const Source& source) {
    std::size_t most = 0;
    for (const Trial& trial : source.trials) {
        most = trial.compares() && trial.goal > trial.pairs()
                   ? std::max(most, trial.goal - trial.pairs())
                   : most;
    }
    return most;
}

} // namespace shakedown
