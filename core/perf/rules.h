// Applies what the user said of benchmarks by name.
#pragma once

#include "model/benchmark.h"

namespace shakedown {

/// A rule that gives the direction also lets an advisory benchmark decide.
void applyRules(Benchmark& benchmark, const std::vector<BenchmarkRule>& rules);

} // namespace shakedown
