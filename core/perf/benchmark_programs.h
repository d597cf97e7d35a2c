// Turns benchmark programs into things to measure. Each format is one file in perf/sources.
#pragma once

#include "model/diagnosis.h"
#include "perf/measurable.h"
#include "process/transcript.h"

namespace shakedown {

struct BenchmarkProgram {
    QString name;
    Command command;
    QString pattern; ///< Captures the value.
    QString unit;
    Better better = Better::Lower;
    double threshold = Benchmark::defaultThreshold;
    BenchmarkFormat format = BenchmarkFormat::Unsaid;
    QString output;     ///< The whole path of the file with its numbers; empty if it prints them.
    QStringList keys;   ///< The columns, or the pattern's groups, that name a row.
    QStringList values; ///< Those to compare.
    QStringList ownFolders; ///< Shakedown's. Only in these is `output` removed before a sample.
    bool found = false;     ///< Nobody named it, so it is no fault if it has no benchmarks.
    std::function<void(const Diagnosis&)> warn; ///< Gets what makes its numbers doubtful.
};

/// Whether the file is a program of that framework. Decided by looking inside, never by running it.
bool isProgramOf(BenchmarkFormat format, const QString& path);

/// A program that cannot list its benchmarks gives one whose samples say so. Only Cancelled is
/// thrown, here or by a sample, for anything that the program does.
std::vector<Measurable> measurablesOf(const BenchmarkProgram& program, const Transcript& log,
                                      double timeout);

} // namespace shakedown
