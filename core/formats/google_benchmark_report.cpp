#include "formats/google_benchmark_report.h"

#include "formats/json.h"

#include <QRegularExpression>

namespace shakedown {

GoogleBenchmarkReport parseGoogleBenchmarkReport(const QByteArray& report, const QString& name) {
    // Counters can be NaN or Infinity, which the library writes although JSON has neither.
    static const QRegularExpression notANumber(R"((?<=": )-?(?:NaN|Infinity|nan|inf)\b)");
    static const QMap<QString, double> nanosecondsIn{
        {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    const Json document = parseJson(QString::fromUtf8(report).replace(notANumber, "null").toUtf8());

    GoogleBenchmarkReport result;
    std::vector<double> medians;
    for (const Json& row : member(document, "benchmarks")) {
        if (textOf(row, row.contains("run_name") ? "run_name" : "name") != name) {
            continue;
        }
        const Json& time = member(row, "real_time");
        if (member(row, "error_occurred") == true) {
            result.error = textOf(row, "error_message");
        } else if (member(row, "skipped") == true) {
            result.skipped = true;
        } else if (time.is_number()) {
            const double value = time.get<double>() * nanosecondsIn.value(textOf(row, "time_unit"));
            if (textOf(row, "run_type") != "aggregate") {
                result.nanoseconds.push_back(value);
            } else if (textOf(row, "aggregate_name") == "median") {
                medians.push_back(value);
            }
        }
    }
    if (result.nanoseconds.empty()) {
        result.nanoseconds = medians; // ReportAggregatesOnly leaves nothing else.
    }
    return result;
}

} // namespace shakedown
