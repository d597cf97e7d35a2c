// The JSON that a Google Benchmark program writes for `--benchmark_out`.
#include "formats/benchmarks/metric_names.h"
#include "formats/benchmarks/readers.h"
#include "model/text.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

QString nameIn(const Json& row) {
    return textOf(row, row.contains("run_name") ? "run_name" : "name");
}

double nanosecondsOf(const Json& row, const char* key) {
    const Json& time = member(row, key);
    return time.is_number() ? time.get<double>() * nanosecondsIn(textOf(row, "time_unit")) : 0;
}

/// The report does not mark rates. One that the library made from a whole amount of work for each
/// iteration gives that amount back.
bool repeatsTheTime(const Json& row, double rate) {
    return rate != std::floor(rate) &&
           std::ranges::any_of(std::array{"cpu_time", "real_time"}, [&](const char* clock) {
               const double work = rate * nanosecondsOf(row, clock) / 1e9;
               return work > 0.5 && std::abs(work - std::round(work)) < work * 1e-13;
           });
}

void addCounters(NamedValues& values, const Json& row) {
    static const QSet<QString> own{"family_index", "per_family_instance_index",
                                   "repetitions",  "repetition_index",
                                   "threads",      "iterations",
                                   "real_time",    "cpu_time"};
    for (const auto& item : row.items()) {
        const QString counter = QString::fromStdString(item.key());
        if (own.contains(counter) || !item.value().is_number()) {
            continue;
        }
        const auto value = item.value().get<double>();
        const std::optional<Better> better = directionOfMetric(counter);
        values[{.name = nameIn(row) + ": " + counter,
                .unit = unitOfMetric(counter),
                .better = better.value_or(Better::Lower),
                .advisory = !better || (better == Better::Higher && repeatsTheTime(row, value))}]
            .addCount(value);
    }
}

void addRow(NamedValues& values, const Json& row, const QString& place) {
    ReportedValue& time = values[{.name = nameIn(row), .unit = "ns"}];
    if (member(row, "error_occurred") == true) {
        time.fail(textOf(row, "error_message"));
    } else if (member(row, "skipped") == true) {
        if (time.problem.isEmpty()) {
            time.fail(tr("It skipped itself: %1").arg(textOf(row, "skip_message")));
            time.skipped = true;
        }
    } else if (!member(row, "real_time").is_number() ||
               nanosecondsIn(textOf(row, "time_unit")) == 0) {
        time.fail(tr("%1 lacks its real_time or time_unit").arg(place));
    } else {
        time.add(nanosecondsOf(row, "real_time"));
        addCounters(values, row);
    }
}

void readContext(BenchmarkReport& report, const Json& context) {
    if (const Json& cores = member(context, "num_cpus"); cores.is_number_integer()) {
        // Not its clock rate, which differs from run to run.
        report.hardware = {.device = dotted({textOf(context, "host_name"),
                                             counted(cores.get<qint64>(), "1 core", "%1 cores")})};
    }
    if (textOf(context, "library_build_type") == "debug") {
        report.warning = {
            .code = "debug-benchmark-library",
            .summary = tr("The Google Benchmark library is a debug build, as some systems package "
                          "it. That may add to short times, on both sides alike.")};
    }
}

} // namespace

std::optional<BenchmarkReport> readGoogleBenchmark(const Json& document, const QString& fileName) {
    const Json& rows = member(document, "benchmarks");
    if (!rows.is_array() ||
        !(document.contains("context") || (!rows.empty() && rows[0].contains("real_time")))) {
        return std::nullopt;
    }
    QSet<QString> repeated;
    for (const Json& row : rows) {
        if (textOf(row, "run_type") != "aggregate") {
            repeated << nameIn(row);
        }
    }
    BenchmarkReport report;
    NamedValues values(fileName);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Json& row = rows[i];
        const QString place = tr("benchmarks[%1] in %2").arg(QString::number(i), fileName);
        if (nameIn(row).isEmpty()) {
            report.problem = tr("%1 has no name.").arg(place);
        } else if (textOf(row, "run_type") != "aggregate" ||
                   // ReportAggregatesOnly leaves nothing else.
                   (textOf(row, "aggregate_name") == "median" && !repeated.contains(nameIn(row)))) {
            addRow(values, row, place);
        }
    }
    report.values = values.take();
    readContext(report, member(document, "context"));
    return report;
}

} // namespace shakedown
