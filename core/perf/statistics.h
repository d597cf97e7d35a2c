// Distribution-free statistics. Timings have outliers and several modes, so nothing here assumes a
// normal distribution.
#pragma once

#include <optional>
#include <vector>

namespace shakedown {

/// Of a list that is not empty.
double median(std::vector<double> values);

std::optional<double> medianIfAny(const std::vector<double>& values);

/// The exact two-sided p-value of Wilcoxon's signed-rank test that `differences` centre on 0.
/// Zeros are dropped, and equal sizes share their mean rank.
double signedRankP(const std::vector<double>& differences);

struct Location {
    double estimate = 0;
    double low = 0;
    double high = 0;
};

/// The Hodges-Lehmann estimate with an interval of at least 95%. Needs six differences or more.
Location hodgesLehmann(const std::vector<double>& differences);

/// The two-sided p-value of the Mann-Whitney test that two lists, neither empty, come from one
/// distribution. Exact for short lists without ties, else from the normal distribution.
double rankSumP(const std::vector<double>& first, const std::vector<double>& second);

/// The Hodges-Lehmann estimate of `second` less `first`, with an interval of at least 95%. Empty if
/// the lists are too short for one: four values in each will do.
std::optional<Location> shiftBetween(const std::vector<double>& first,
                                     const std::vector<double>& second);

/// Which of several tests stay significant at `alpha` after Holm's correction.
std::vector<bool> holmSignificant(const std::vector<double>& pValues, double alpha);

} // namespace shakedown
