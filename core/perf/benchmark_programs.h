// Turns benchmark programs into things to measure: Google Benchmark's, and any that prints a
// number.
#pragma once

#include "perf/measurable.h"
#include "process/transcript.h"

namespace shakedown {

struct BenchmarkProgram {
    QString name;
    Command command;
    QString pattern; ///< Captures the value. Empty for a Google Benchmark program.
    QString unit;
    Better better = Better::Lower;
    double threshold = Benchmark::defaultThreshold;
};

/// Decided by looking inside the file, never by running it.
bool isGoogleBenchmarkProgram(const QString& path);

/// A program that cannot list its benchmarks gives one whose samples say so.
std::vector<Measurable> measurablesOf(const BenchmarkProgram& program, const Transcript& log,
                                      double timeout);

} // namespace shakedown
