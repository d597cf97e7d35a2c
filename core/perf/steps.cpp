#include "perf/steps.h"

#include "perf/statistics.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace shakedown {
namespace {

using Values = std::span<const double>;

constexpr std::size_t shortestSide = 3;
constexpr std::size_t longestSide = 8;
constexpr std::size_t noiseReach = 20;

double medianOf(Values values) {
    return median({values.begin(), values.end()});
}

/// Whether the values next to the step lie nearer to their own level, as do all but one in six of
/// the others.
bool staysApart(Values before, Values after, const Step& step) {
    const auto isNew = [&step](double value) {
        return std::abs(value - step.after) < std::abs(value - step.before);
    };
    return !isNew(before.back()) && isNew(after.front()) &&
           std::ranges::count_if(before, isNew) <= std::ssize(before) / 6 &&
           std::ssize(after) - std::ranges::count_if(after, isNew) <= std::ssize(after) / 6;
}

/// The largest shift at `at` that noise explains: a multiple of how far neighbours differ. Their
/// upper quartile sees a second mode where the median would not, and few of them earn less trust.
double noiseAround(Values values, std::size_t at) {
    std::vector<double> jumps;
    const std::size_t end = std::min(values.size(), at + noiseReach + 1);
    for (std::size_t i = at - std::min(at - 1, noiseReach); i < end; ++i) {
        if (i != at) {
            jumps.push_back(std::abs(values[i] - values[i - 1]));
        }
    }
    std::ranges::sort(jumps);
    return 1.8 * (1 + 8 / static_cast<double>(jumps.size())) * jumps[jumps.size() * 3 / 4];
}

/// Whether two levels fit better than a slope through the middles of both sides.
bool isSudden(Values before, Values after, const Step& step) {
    const double slope =
        (step.after - step.before) * 2 / static_cast<double>(before.size() + after.size());
    double gain = 0;
    for (const auto& [side, level] : {std::pair(before, step.before), {after, step.after}}) {
        double onSlope = level - slope * static_cast<double>(side.size() - 1) / 2;
        for (const double value : side) {
            gain += std::abs(value - onSlope) - std::abs(value - level);
            onSlope += slope;
        }
    }
    return gain > 0;
}

} // namespace

std::vector<Step> stepsIn(const std::vector<double>& values, double threshold) {
    const Values all(values);
    std::vector<Step> steps;
    for (std::size_t at = shortestSide; at + shortestSide <= all.size(); ++at) {
        const Values before = all.first(at).last(std::min(at, longestSide));
        const Values after = all.subspan(at, std::min(all.size() - at, longestSide));
        const Step step{at, medianOf(before), medianOf(after)};
        const double shift = std::abs(step.after - step.before);
        if (shift > threshold * std::abs(step.before) && staysApart(before, after, step) &&
            shift > noiseAround(all, at) && isSudden(before, after, step)) {
            steps.push_back(step);
            at += shortestSide - 1;
        }
    }
    return steps;
}

} // namespace shakedown
