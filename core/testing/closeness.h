// Whether an array of numbers is close to its reference, as numpy.isclose decides it with
// equal_nan=True.
#pragma once

#include "formats/numbers.h"
#include "model/accuracy.h"

namespace shakedown {

/// `result` with its verdict and figures filled in, by its own tolerance.
AccuracyResult compareNumbers(const NumberArray& output, const NumberArray& reference,
                              AccuracyResult result);

} // namespace shakedown
