// Distribution-free statistics for paired samples. Timings have outliers and several modes, so
// nothing here assumes a normal distribution.
#pragma once

#include <vector>

namespace shakedown {

/// Of a list that is not empty.
double median(std::vector<double> values);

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

/// Which of several tests stay significant at `alpha` after Holm's correction.
std::vector<bool> holmSignificant(const std::vector<double>& pValues, double alpha);

} // namespace shakedown
