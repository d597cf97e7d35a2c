// Applies what the user said of benchmarks by name.
#pragma once

#include "model/benchmark.h"

namespace shakedown {

/// A rule that gives the direction also lets an advisory benchmark decide.
void applyRules(Benchmark& benchmark, const std::vector<BenchmarkRule>& rules);

/// Whether no rule gives a direction to the advisory number of this name.
bool staysAdvisory(const QString& name, const std::vector<BenchmarkRule>& rules);

} // namespace shakedown
