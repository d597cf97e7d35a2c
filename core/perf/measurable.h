// One benchmark of one build: something that gives a number, or several, each time it is asked.
#pragma once

#include "model/benchmark.h"

#include <functional>

namespace shakedown {

/// One of several numbers that a process gave: a counter, a row of a table, its peak memory.
struct Reading {
    QString name; ///< In full, as it is shown.
    QString unit;
    Better better = Better::Lower;
    std::optional<double> value; ///< Above 0.
    QString problem;             ///< Why there is no value.
    bool skipped = false;
    bool advisory = false; ///< Which way is better is a guess.
    bool none = false;     ///< A count that came to 0. It matters only if it decides.
};

/// What one process gave. With no `value` and no `problem`, its `readings` are all there is. With a
/// `problem` and no `readings`, that goes for every reading that it gave before.
struct Sample {
    std::optional<double> value; ///< Above 0.
    QString problem;             ///< Why there is no value.
    bool skipped = false;        ///< The benchmark declined to run, which is not a failure.
    LogSpan output;
    std::vector<Reading> readings;
};

struct Measurable {
    QString program; ///< Tells apart benchmarks of the same name.
    QString name;
    QString unit;
    Better better = Better::Lower;
    double threshold = Benchmark::defaultThreshold;
    std::function<Sample()> sample; ///< Each call is a fresh process.
};

} // namespace shakedown
