// What a benchmark framework's report, or a table of measurements, says.
#pragma once

#include "model/benchmark.h"
#include "model/diagnosis.h"
#include "model/target.h"

#include <optional>
#include <vector>

namespace shakedown {

constexpr qint64 largestReport = 128 << 20; ///< Bytes.
constexpr qsizetype mostReportedValues = 10'000;

struct ReportedValue {
    QString name;
    QString unit;
    Better better = Better::Lower;
    bool advisory = false;       ///< Its direction is unknown, or it only repeats another value.
    std::vector<double> samples; ///< Each above 0. None if there is a `problem`.
    QString problem;
    bool skipped = false;
    QString testCase;      ///< The one that holds it, where a framework has cases.
    bool earlier = false;  ///< From a table's column of old values.
    double resolution = 0; ///< The step of its clock as a fraction of it, where that is coarse.
    bool none = false;     ///< A count that came to 0. It matters only if it decides.

    /// A sample that cannot be compared becomes its problem, after `place` if that is given.
    void add(double sample, const QString& place = {});
    /// The same for a counter, which may well be 0.
    void addCount(double sample, const QString& place = {});
    void fail(const QString& why);
};

struct BenchmarkReport {
    std::vector<ReportedValue> values;
    QString problem; ///< Why it is unreadable or partial, with the file and the place.
    std::optional<Diagnosis> warning;
    std::optional<Target> hardware;
    QString commit;
    QStringList testCases; ///< All that began, with benchmarks or without.
};

/// How to read a table. What is left empty is told from the names of its columns.
struct TableChoice {
    QStringList keys;
    QStringList values;
    QString unit;                  ///< Of `values`.
    Better better = Better::Lower; ///< Of `values`.
    bool printed = false;          ///< Other lines may come before and after it.
    bool pairsColumns = false;     ///< `rate_old` and `rate_new` are two sides of one value.
};

/// Tells the format from the content: the JSON of Google Benchmark, NVBench or pytest-benchmark,
/// the XML of Catch2 or QtTest, or a table in CSV or JSON. Never throws for bad content.
BenchmarkReport readBenchmarkReport(const QByteArray& bytes, const QString& fileName,
                                    const TableChoice& choice = {});

} // namespace shakedown
