// Finds the programs that hold benchmarks, before they are built.
#pragma once

#include "building/code_model.h"
#include "model/benchmark.h"

namespace shakedown {

struct BenchmarkTarget {
    BenchmarkFormat format = BenchmarkFormat::GoogleBenchmark;
    QStringList sources; ///< Those that use the framework's macro for a benchmark.
};

/// Empty for a target that has none.
std::optional<BenchmarkTarget> benchmarksIn(const BuildTarget& target);

} // namespace shakedown
