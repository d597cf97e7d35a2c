#include "perf/statistics.h"

#include <algorithm>
#include <cmath>
#include <iterator>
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

/// Mann-Whitney's U for lists of these sizes that come from one distribution.
class ChanceOfU {
public:
    /// `ties` is the sum of t^3 - t over each group of t equal values.
    ChanceOfU(std::size_t first, std::size_t second, double ties) {
        const auto pairs = static_cast<double>(first * second);
        const auto all = static_cast<double>(first + second);
        m_mean = pairs / 2;
        m_deviation = std::sqrt(pairs / 12 * (all + 1 - ties / (all * (all - 1))));
        if (ties == 0 && first * second <= 2500) {
            enumerate(std::min(first, second), std::max(first, second));
        }
    }

    [[nodiscard]] double atMost(double u) const {
        if (!m_cumulative.empty()) {
            return m_cumulative[static_cast<std::size_t>(u)] / m_cumulative.back();
        }
        return m_deviation > 0 ? std::erfc((m_mean - u - 0.5) / m_deviation / std::sqrt(2)) / 2 : 1;
    }

private:
    /// U is a sum of `fewer` numbers up to `more`, whose order does not count.
    void enumerate(std::size_t fewer, std::size_t more) {
        std::vector ways(fewer + 1, std::vector<double>(fewer * more + 1));
        ways[0][0] = 1;
        for (std::size_t part = 0; part <= more; ++part) {
            for (std::size_t count = 1; count <= fewer; ++count) {
                for (std::size_t sum = part; sum <= count * part; ++sum) {
                    ways[count][sum] += ways[count - 1][sum - part];
                }
            }
        }
        std::partial_sum(ways[fewer].begin(), ways[fewer].end(), std::back_inserter(m_cumulative));
    }

    double m_mean = 0;
    double m_deviation = 0;
    std::vector<double> m_cumulative; ///< Empty where the normal distribution serves.
};

std::vector<double> sortedDifferences(const std::vector<double>& first,
                                      const std::vector<double>& second) {
    std::vector<double> differences;
    for (const double from : first) {
        for (const double to : second) {
            differences.push_back(to - from);
        }
    }
    std::ranges::sort(differences);
    return differences;
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

std::optional<double> medianIfAny(const std::vector<double>& values) {
    return values.empty() ? std::nullopt : std::optional(median(values));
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

double rankSumP(const std::vector<double>& first, const std::vector<double>& second) {
    double u = 0;
    for (const double difference : sortedDifferences(first, second)) {
        u += difference == 0 ? 0.5 : static_cast<double>(difference > 0);
    }
    std::vector<double> all = first;
    all.insert(all.end(), second.begin(), second.end());
    double ties = 0;
    for (const double value : all) {
        ties += std::pow(std::ranges::count(all, value), 2) - 1;
    }
    const double smaller = std::min(u, static_cast<double>(first.size() * second.size()) - u);
    return std::min(1.0, 2 * ChanceOfU(first.size(), second.size(), ties).atMost(smaller));
}

std::optional<Location> shiftBetween(const std::vector<double>& first,
                                     const std::vector<double>& second) {
    const ChanceOfU chance(first.size(), second.size(), 0);
    if (chance.atMost(0) > 0.025) {
        return std::nullopt;
    }
    std::size_t trimmed = 0;
    while (chance.atMost(static_cast<double>(trimmed + 1)) <= 0.025) {
        ++trimmed;
    }
    const std::vector<double> differences = sortedDifferences(first, second);
    return Location{median(differences), differences[trimmed],
                    differences[differences.size() - 1 - trimmed]};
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
