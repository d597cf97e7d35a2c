// Finds where a benchmark's history moves to a new level and stays there. Outliers, a second mode
// and slow drift are not steps.
#pragma once

#include <vector>

namespace shakedown {

struct Step {
    std::size_t at = 0; ///< The first value at the new level.
    double before = 0;  ///< The median of the values next to it, as is `after`.
    double after = 0;
};

/// In order. A step is larger than `threshold`, a fraction, and has three values or more on each
/// side.
std::vector<Step> stepsIn(const std::vector<double>& values, double threshold);

} // namespace shakedown
