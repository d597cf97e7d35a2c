// Reads the JSON that a Google Benchmark program writes for `--benchmark_out`.
#pragma once

#include <QString>

#include <vector>

namespace shakedown {

struct GoogleBenchmarkReport {
    std::vector<double> nanoseconds; ///< Real time per iteration, one for each repetition.
    QString error;                   ///< The benchmark's own, from `SkipWithError`.
    bool skipped = false;            ///< By `SkipWithMessage`.
};

/// What the report says of the benchmark `name`. All empty if the report is cut off or lacks it.
GoogleBenchmarkReport parseGoogleBenchmarkReport(const QByteArray& report, const QString& name);

} // namespace shakedown
