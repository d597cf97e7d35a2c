// Compares two builds' benchmarks by paired samples. docs/performance.md gives the method.
#pragma once

#include "model/event.h"
#include "perf/measurable.h"

namespace shakedown {

/// Reports each Benchmark after screening, and again if it was measured further. `seed` decides
/// which side goes first in each pair.
void compareBenchmarks(const std::vector<Measurable>& base, const std::vector<Measurable>& head,
                       const EventSink& report, quint32 seed);

} // namespace shakedown
