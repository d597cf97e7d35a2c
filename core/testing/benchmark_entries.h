// Tells the benchmarks among a project's tests. They run alone: beside other tests their numbers
// mean nothing, and the limits that they check fail by chance.
#pragma once

#include "model/entry.h"

#include <QHash>

namespace shakedown {

/// Whether a word of it is `bench`, `benchmark`, `perf` or the like. `workbench` is not.
bool soundsLikeBenchmark(const QString& name);

/// It reads each program once, and runs none.
class BenchmarkFinder {
public:
    bool isBenchmark(const Entry& entry);

private:
    bool holdsBenchmarks(const QString& program, Framework framework);

    QHash<std::pair<QString, int>, bool> m_known; ///< By program and framework.
};

} // namespace shakedown
