// One reader for each framework's report. Private to benchmark_report.cpp and this folder.
#pragma once

#include "formats/benchmark_report.h"
#include "formats/json.h"

#include <QHash>

class QXmlStreamReader;

namespace shakedown {

/// Throws the Error that becomes a report's problem.
[[noreturn]] void refuseReport(const QString& why);

/// Gathers the samples of each name, in the order in which names first come.
class NamedValues {
public:
    explicit NamedValues(QString fileName) : m_fileName(std::move(fileName)) {}

    /// The value with the name and side of `blank`, which it starts as. Valid until the next call.
    ReportedValue& operator[](const ReportedValue& blank);
    [[nodiscard]] std::vector<ReportedValue> take() { return std::move(m_values); }

private:
    QString m_fileName;
    QHash<QString, std::size_t> m_positions;
    std::vector<ReportedValue> m_values;
};

/// These are empty if the document is not that framework's.
std::optional<BenchmarkReport> readGoogleBenchmark(const Json& document, const QString& fileName);
std::optional<BenchmarkReport> readNvBench(const Json& document, const QString& fileName);
std::optional<BenchmarkReport> readPytestBenchmark(const Json& document, const QString& fileName);

/// These go on from the root element, and keep what came before an error. `text` is all of it.
BenchmarkReport readCatch2Benchmarks(QXmlStreamReader& xml, const QString& text);
BenchmarkReport readQtTestBenchmarks(QXmlStreamReader& xml, const QString& fileName);

} // namespace shakedown
