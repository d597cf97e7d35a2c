// Compares benchmarks that were measured at different times, or elsewhere. That is weaker evidence
// than pairs: whatever else differed between the two occasions is in the change too.
#pragma once

#include "model/benchmark.h"

namespace shakedown {

/// Matches by name, and takes each one's `headSamples`.
std::vector<Benchmark> compareUnpaired(const std::vector<Benchmark>& base,
                                       const std::vector<Benchmark>& head);

} // namespace shakedown
