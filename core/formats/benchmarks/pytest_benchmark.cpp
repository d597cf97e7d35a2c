// The JSON that pytest-benchmark writes for `--benchmark-json` or `--benchmark-save`.
#include "formats/benchmarks/readers.h"
#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {

std::optional<BenchmarkReport> readPytestBenchmark(const Json& document, const QString& fileName) {
    static const QRegularExpression commitId(R"(\A[0-9a-f]{40}\z)");
    if (!document.contains("machine_info") || !document.contains("benchmarks")) {
        return std::nullopt;
    }
    BenchmarkReport report;
    NamedValues values(fileName);
    int index = 0;
    for (const Json& row : member(document, "benchmarks")) {
        const QString place = tr("benchmarks[%1] in %2").arg(QString::number(index++), fileName);
        const QString name = textOf(row, "fullname");
        // Its rounds are in one process, so together they are one sample.
        const Json& seconds = member(member(row, "stats"), "median");
        if (name.isEmpty()) {
            report.problem = tr("%1 has no name.").arg(place);
        } else if (seconds.is_number()) {
            values[{.name = name, .unit = "ns"}].add(seconds.get<double>() * 1e9, place);
        } else {
            values[{.name = name, .unit = "ns"}].fail(tr("%1 lacks stats.median").arg(place));
        }
    }
    report.values = values.take();
    const Json& processor = member(member(document, "machine_info"), "cpu");
    const QString brand =
        textOf(processor, processor.contains("brand_raw") ? "brand_raw" : "brand");
    if (!brand.isEmpty()) {
        report.hardware = {.device = brand};
    }
    const Json& commit = member(document, "commit_info");
    if (textOf(commit, "id").contains(commitId) && member(commit, "dirty") != true) {
        report.commit = textOf(commit, "id");
    }
    return report;
}

} // namespace shakedown
