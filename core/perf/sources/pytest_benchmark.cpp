// pytest-benchmark: one process for all, as starting Python takes longer than a benchmark.
#include "model/text.h"
#include "perf/sources/source.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

/// The report keeps the time of a test that then failed, so failures come from pytest's summary.
void addFailure(BenchmarkReport& report, const QString& line) {
    const QString said = line.section(' ', 1);
    auto found = std::ranges::find_if(report.values, [&said](const ReportedValue& value) {
        // The summary's paths start at the working folder, the report's at pytest's root.
        return ("/" + said + " - ").contains("/" + value.name + " - ");
    });
    if (found == report.values.end()) {
        found = report.values.insert(found, {.name = said.section(" - ", 0, 0), .unit = "ns"});
    }
    found->fail(clipped(line, 500));
}

Sample sampleAll(const BenchmarkSource& source) {
    static const QRegularExpression heading("^=+ short test summary info =+$");
    QStringList failures;
    bool inSummary = false;
    const auto watch = [&](const LogLine& line) {
        inSummary = inSummary || line.text.contains(heading);
        if (inSummary && (line.text.startsWith("FAILED ") || line.text.startsWith("ERROR "))) {
            failures << line.text;
        }
    };
    Outcome outcome = source.runReporting(
        QStringList{"--benchmark-only", "--benchmark-enable", "-rfE", "--maxfail=0",
                    "--continue-on-collection-errors", "--benchmark-json=" + source.reportPath()} +
            source.unlessSaid("--benchmark-max-time", "0.05"),
        watch);
    for (const QString& line : std::as_const(failures)) {
        addFailure(outcome.report, line);
    }
    Sample sample = sampleFrom(outcome);
    constexpr int usageError = 4;
    if (outcome.ran.end.how == ProcessEnd::How::Exited && outcome.ran.end.code == usageError) {
        sample.problem = tr("pytest refused its command. Is pytest-benchmark installed?");
    }
    return sample;
}

} // namespace

std::vector<Measurable> pytestMeasurables(const BenchmarkSource& source) {
    BenchmarkSource wide = source;
    wide.program.command.environment.insert("COLUMNS", "200"); // The summary is cut to fit.
    return {wide.measurable(source.program.name, "ns", sampleAll)};
}

} // namespace shakedown
