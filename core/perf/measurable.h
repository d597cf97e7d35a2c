// One benchmark of one build: something that gives a number each time it is asked.
#pragma once

#include "model/benchmark.h"

#include <functional>

namespace shakedown {

struct Sample {
    std::optional<double> value; ///< Above 0.
    QString problem;             ///< Why there is no value.
    bool skipped = false;        ///< The benchmark declined to run, which is not a failure.
    LogSpan output;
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
