// From one benchmark's pairs to its change, its evidence and its verdict.
#pragma once

#include "model/benchmark.h"
#include "perf/statistics.h"

namespace shakedown {

/// These only choose what is measured further. With more, all of a benchmark's pairs are fresh.
constexpr std::size_t screeningPairs = 6;
/// The test is applied to this many pairs, and again whenever they have doubled.
constexpr std::size_t firstLook = 16;
constexpr std::size_t mostPairs = 512;

/// From a location of log ratios.
Change changeOf(const Location& logRatio);

/// Sets the change and both values from the pairs, of which there must be six or more.
void estimate(Benchmark& benchmark);

/// Whether the change is beyond the threshold, significant or not.
bool isSuspect(const Benchmark& benchmark);

/// The p-value of all pairs as they are. It may guide the measuring, never a verdict.
double plainP(const Benchmark& benchmark);

/// The smallest p-value of the looks so far, each doubled for every look before it. So all looks
/// together risk no more than twice what the first does. 1 before the first.
double sequentialP(const Benchmark& benchmark);

/// For a benchmark with a change. Only a suspect can be slower or faster.
BenchmarkVerdict verdictOf(const Benchmark& benchmark, bool significant);

} // namespace shakedown
