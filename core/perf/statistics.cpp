#include "perf/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shakedown {
namespace {

/// The chance of each sum when every rank is included or left out by the toss of a coin.
std::vector<double> chancesOfSums(const std::vector<std::size_t>& ranks) {
    std::vector<double> chances(std::reduce(ranks.begin(), ranks.end()) + 1);
    chances[0] = 1;
    for (const std::size_t rank : ranks) {
        for (std::size_t sum = chances.size(); sum-- > 0;) {
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
        }
    }
    return chances;
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double signedRankP(const std::vector<double>& differences) {
    std::vector<double> sorted = differences;
    std::erase(sorted, 0.0);
    const auto size = [](double value) {
        return std::abs(value);
    };
    std::ranges::sort(sorted, {}, size);

    std::vector<std::size_t> ranks; // Doubled, so that a shared mean rank is whole.
    std::size_t positive = 0;
    std::size_t negative = 0;
    for (const double value : sorted) {
        const auto equal = std::ranges::equal_range(sorted, size(value), {}, size);
        ranks.push_back((equal.begin() - sorted.begin()) + 1 + (equal.end() - sorted.begin()));
        (value > 0 ? positive : negative) += ranks.back();
    }
    std::vector<double> tail = chancesOfSums(ranks);
    tail.resize(std::min(positive, negative) + 1);
    return std::min(1.0, 2 * std::reduce(tail.begin(), tail.end()));
}

Location hodgesLehmann(const std::vector<double>& differences) {
    std::vector<double> averages;
    for (std::size_t i = 0; i < differences.size(); ++i) {
        for (std::size_t j = i; j < differences.size(); ++j) {
            averages.push_back(std::midpoint(differences[i], differences[j]));
        }
    }
    std::ranges::sort(averages);

    std::vector<std::size_t> ranks(differences.size());
    std::iota(ranks.begin(), ranks.end(), 1);
    const std::vector<double> chances = chancesOfSums(ranks);
    std::size_t trimmed = 0;
    for (double tail = chances[0] + chances[1]; tail <= 0.025; tail += chances[trimmed + 1]) {
        ++trimmed;
    }
    return {median(averages), averages[trimmed], averages[averages.size() - 1 - trimmed]};
}

std::vector<bool> holmSignificant(const std::vector<double>& pValues, double alpha) {
    std::vector<std::size_t> order(pValues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&pValues](std::size_t i) { return pValues[i]; });
    std::vector<bool> significant(pValues.size());
    std::size_t remaining = order.size();
    for (const std::size_t i : order) {
        if (pValues[i] > alpha / static_cast<double>(remaining--)) {
            break;
        }
        significant[i] = true;
    }
    return significant;
}

} // namespace shakedown
