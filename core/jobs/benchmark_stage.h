// Measures the benchmarks of a run's builds, with the machine to itself.
#pragma once

#include "jobs/run_builds.h"
#include "model/run.h"

namespace shakedown {

/// What the recipe has measured, so that a later change to it can be told.
Fact benchmarkCommandsOf(const RunBuilds& builds);

/// Compares them with the base's if there is one, or notes that there are none.
void runBenchmarks(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log);

/// Adds pairs to the `wanted` benchmarks of `run`, whose two builds these are.
void runMoreBenchmarks(RunBuilds& builds, const Run& run, const QStringList& wanted, double budget,
                       const EventSink& report, const Transcript& log);

/// Compares one benchmark of the build under test with that of `base`. Empty if neither has it.
std::optional<Benchmark> compareBenchmark(RunBuilds& builds, const RevisionBuild& base,
                                          const QString& name, std::optional<double> threshold,
                                          const ProgressSink& progress, const Transcript& log);

Status benchmarksStatus(const Run& run);

} // namespace shakedown
