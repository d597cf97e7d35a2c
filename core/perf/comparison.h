// Compares two builds' benchmarks by paired samples. docs/performance.md gives the method.
#pragma once

#include "model/event.h"
#include "perf/measurable.h"

namespace shakedown {

double steadySeconds();

struct ComparisonSettings {
    std::vector<BenchmarkRule> rules;
    double budget = 0; ///< Seconds after the screening; 0 fits it to what the screening took.
    std::function<double()> clock = steadySeconds;
};

/// Reports each Benchmark after screening, and again whenever it was measured further, and the
/// MachineNoise. `seed` decides which side goes first in each pair.
void compareBenchmarks(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                       const EventSink& report, quint32 seed,
                       const ComparisonSettings& settings = {});

/// The same for one build with nothing to compare it with.
void measureBenchmarks(const std::vector<Measurable>& head, const EventSink& report, quint32 seed,
                       const ComparisonSettings& settings = {});

/// Whether measureFurther() can add to it.
bool takesMorePairs(const Benchmark& benchmark);

/// Goes on with the `wanted` ones of an `earlier` comparison of the same two builds: up to their
/// next look, and then within the budget while they are undecided.
void measureFurther(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                    const std::vector<Benchmark>& earlier, const QStringList& wanted,
                    const EventSink& report, quint32 seed, const ComparisonSettings& settings = {});

} // namespace shakedown
