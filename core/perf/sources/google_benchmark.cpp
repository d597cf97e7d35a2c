// Google Benchmark: a process for each benchmark, which gives its time and its counters.
#include "model/log_line.h"
#include "perf/sources/source.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

QString filterFor(QString name) {
    // The library's filter is a POSIX extended expression, where only these may be quoted.
    static const QRegularExpression special(R"(([.[\\()*+?{|^$]))");
    return "--benchmark_filter=^" + name.replace(special, R"(\\1)") + "$";
}

Sample sampleOne(const QString& name, const BenchmarkSource& source) {
    QStringList arguments{filterFor(name), "--benchmark_out=" + source.reportPath(),
                          "--benchmark_out_format=json"};
    // Without a unit, which versions before 1.8 reject.
    if (!source.says("--benchmark_min_time")) {
        arguments << "--benchmark_min_time=0.05";
    }
    return sampleFrom(source.runReporting(arguments), name);
}

} // namespace

std::vector<Measurable> googleMeasurables(const BenchmarkSource& source) {
    const QString list = "--benchmark_list_tests=true";
    const Captured listing = source.ask({list});
    QStringList names = plainText(listing.output).remove('\r').split('\n', Qt::SkipEmptyParts);
    names.removeDuplicates();
    // A program may print lines of its own, such as its device's name. Only it can tell them apart.
    names.removeIf([&](const QString& name) {
        return !listing.end.succeeded() || source.ask({list, filterFor(name)})
                                               .errors.contains("Failed to match any benchmarks");
    });
    std::vector<Measurable> measurables;
    for (const QString& name : std::as_const(names)) {
        measurables.push_back(source.measurable(name, "ns", std::bind_front(sampleOne, name)));
    }
    return names.isEmpty() ? source.unlisted(listing) : measurables;
}

} // namespace shakedown
