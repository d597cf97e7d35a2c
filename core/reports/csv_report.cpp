#include "reports/csv_report.h"

#include "model/text.h"
#include "model/verdict.h"
#include "reports/csv_writer.h"
#include "reports/phrases.h"

namespace shakedown {
namespace {

using Number = std::optional<double>;

struct Line {
    const char* kind = "";
    QString name;
    QString entry;
    QString status;
    QString reason;
    Number value;
    Number base;
    QString unit;
    Number change;
    Number low;
    Number high;
    Number threshold;
    QString better;
    QString evidence;
    QString place;
    QString detail;
};

constexpr std::array columns{"kind",   "name",     "entry",  "status", "reason", "value",
                             "base",   "unit",     "change", "low",    "high",   "threshold",
                             "better", "evidence", "place",  "detail"};

class Table : public report::CsvWriter {
public:
    explicit Table(const QLocale& locale) : CsvWriter(locale) {
        addRow({columns.begin(), columns.end()});
    }

    void add(const Line& line) {
        addRow({line.kind, cell(line.name), cell(line.entry), line.status, line.reason,
                cell(line.value), cell(line.base), cell(line.unit), cell(line.change),
                cell(line.low), cell(line.high), cell(line.threshold), line.better, line.evidence,
                cell(line.place), cell(line.detail)});
    }
};

Line lineOf(const TestResult& test) {
    return {.kind = "test",
            .name = test.id.name,
            .entry = test.id.entry,
            .status = nameOf(test.status),
            .reason = nameOf(test.reason),
            .value = test.seconds,
            .unit = "s",
            .place = report::placeText(test.failure.file, test.failure.line),
            .detail = dotted({test.failure.message, test.caveat})};
}

Line lineOf(const SmokeCheck& check) {
    return {.kind = "smoke",
            .name = check.name,
            .status = nameOf(check.status),
            .value = check.value,
            .unit = check.unit,
            .detail = check.detail};
}

Line lineOf(const Benchmark& benchmark) {
    Line line{.kind = "benchmark",
              .name = benchmark.name,
              .status = nameOf(benchmark.verdict),
              .reason = benchmark.advisory ? "advisory" : "",
              .value = benchmark.head,
              .base = benchmark.base,
              .unit = benchmark.unit,
              .threshold = benchmark.threshold,
              .better = benchmark.advisory ? "" : nameOf(benchmark.better),
              .detail = benchmark.detail};
    if (benchmark.change) {
        line.change = benchmark.change->estimate;
        line.evidence = nameOf(benchmark.evidence);
        if (benchmark.hasInterval()) {
            line.low = benchmark.change->low;
            line.high = benchmark.change->high;
        }
    }
    return line;
}

Line lineOf(const BuildMetric& metric) {
    return {.kind = "build",
            .name = metric.name,
            .value = metric.head,
            .base = metric.base,
            .unit = metric.unit,
            .change = report::changeOf(metric),
            .detail = metric.detail};
}

Line lineOf(const AccuracyResult& result) {
    const WorstError worst = result.worst.value_or(WorstError());
    return {.kind = "accuracy",
            .name = result.name,
            .status = nameOf(result.status),
            .reason = nameOf(result.fault),
            .value = worst.absolute,
            .unit = result.worst ? "absolute error" : "",
            .place = worst.where,
            .detail = dotted({result.detail, report::factsOf(result)})};
}

Line lineOf(const Note& note) {
    return {.kind = "note",
            .name = note.diagnosis.code,
            .detail = dotted({note.diagnosis.summary, note.diagnosis.remedy})};
}

Line shareLine(const char* kind, const QString& name, const LineCount& now,
               const std::optional<LineCount>& before) {
    return {.kind = kind,
            .name = name,
            .value = now.share(),
            .base = before.value_or(LineCount()).share(),
            .unit = "share",
            .change = report::changeOf(now, before),
            .detail = tr("%1 of %2 lines").arg(now.covered).arg(now.total)};
}

void addCoverage(Table& table, const Coverage& coverage) {
    table.add(shareLine("coverage", "all lines", coverage.lines(), coverage.base));
    Line changed = shareLine("coverage", "changed lines", coverage.changedLines(), {});
    if (coverage.changedMinimum > 0) {
        changed.status = nameOf(report::statusOf(coverage));
        changed.threshold = coverage.changedMinimum;
    }
    table.add(changed);
    for (const FileCoverage& file : coverage.files) {
        Line line = shareLine("file", file.path, file.lines(), file.base);
        if (const QList<int> gaps = file.uncoveredChanges(); !gaps.isEmpty()) {
            line.detail += tr("; changed and not covered: %1").arg(report::rangesText(gaps));
        }
        table.add(line);
    }
    for (const QString& path : coverage.unmeasured) {
        table.add({.kind = "file", .name = path, .reason = "unmeasured"});
    }
}

} // namespace

QByteArray csvReport(const Run& run, const QLocale& locale) {
    Table table(locale);
    table.add({.kind = "run",
               .name = subjectOf(run),
               .entry = run.id,
               .status = nameOf(run.verdict),
               .value = run.seconds,
               .unit = "s",
               .detail = dotted(QStringList{report::sentenceOf(run), headlineOf(run).detail} +
                                run.error.value_or(Diagnosis()).evidence)});
    const auto addAll = [&table](const auto& results) {
        for (const auto& result : results) {
            table.add(lineOf(result));
        }
    };
    addAll(run.notes);
    addAll(run.smoke);
    addAll(run.tests);
    addAll(run.benchmarks);
    if (run.noise) {
        table.add({.kind = "noise",
                   .value = run.noise->typical,
                   .unit = "share",
                   .detail = report::noiseText(*run.noise)});
    }
    addAll(run.buildMetrics);
    addAll(run.accuracy);
    if (run.coverage) {
        addCoverage(table, *run.coverage);
    }
    return table.bytes();
}

} // namespace shakedown
