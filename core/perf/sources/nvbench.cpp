// NVBench: a process for each benchmark, which gives a time for each of its states.
#include "model/log_line.h"
#include "perf/sources/source.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

Sample sampleSome(const QStringList& choice, const BenchmarkSource& source) {
    // By itself it waits up to 15 s for each state's noise to settle, which pairs see to here.
    // Options before the first --benchmark apply to all.
    BenchmarkSource brief = source;
    QStringList& arguments = brief.program.command.arguments;
    const qsizetype first = arguments.indexOf(QRegularExpression("-b|--benchmark"));
    arguments = arguments.mid(0, first) + source.unlessSaid("--timeout", "0.5") +
                (first < 0 ? choice : arguments.mid(first));
    return sampleFrom(brief.runReporting({"--json", source.reportPath()}));
}

} // namespace

std::vector<Measurable> nvBenchMeasurables(const BenchmarkSource& source) {
    static const QRegularExpression heading(R"(^## \[(\d+)\] `(.+)` \(\d+ configurations?\))",
                                            QRegularExpression::MultilineOption);
    if (source.says("--benchmark") || source.says("-b")) {
        return {source.measurable(source.program.name, "ns",
                                  std::bind_front(sampleSome, QStringList()))};
    }
    const Captured listing = source.ask({"--list"});
    std::vector<Measurable> measurables;
    for (const QRegularExpressionMatch& match : heading.globalMatch(plainText(listing.output))) {
        const QStringList choice{"--benchmark", match.captured(1)};
        measurables.push_back(
            source.measurable(match.captured(2), "ns", std::bind_front(sampleSome, choice)));
    }
    return measurables.empty() || !listing.end.succeeded() ? source.unlisted(listing) : measurables;
}

} // namespace shakedown
