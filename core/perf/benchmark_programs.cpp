#include "perf/benchmark_programs.h"

#include "formats/google_benchmark_report.h"
#include "model/text.h"
#include "perf/statistics.h"
#include "process/files.h"
#include "process/programs.h"

#include <QFile>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace shakedown {
namespace {

Sample sampleOf(double value, const LogSpan& output) {
    if (value > 0 && std::isfinite(value)) {
        return {.value = value, .output = output};
    }
    return {.problem = tr("It measured %1; only values above 0 can be compared").arg(value),
            .output = output};
}

Sample samplePattern(const BenchmarkProgram& program, const Transcript& log, double timeout) {
    const QRegularExpression pattern(program.pattern);
    std::optional<QString> last; // Earlier matches are warm-up or progress.
    const auto watch = [&](const LogLine& line) {
        for (const QRegularExpressionMatch& match : pattern.globalMatch(line.text)) {
            last = match.captured(1);
        }
    };
    const Transcript::Ran ran = log.run(program.command, watch, timeout);
    if (!ran.end.succeeded()) {
        return {.problem = describe(ran.end), .output = ran.output};
    }
    if (!last) {
        return {.problem = tr("No line of its output matches “%1”").arg(program.pattern),
                .output = ran.output};
    }
    bool isNumber = false;
    const double value = QLocale(QLocale::English).toDouble(*last, &isNumber);
    if (!isNumber) {
        return {.problem = tr("“%1” is not a number").arg(*last), .output = ran.output};
    }
    return sampleOf(value, ran.output);
}

QString filterFor(QString name) {
    // The library's filter is a POSIX extended expression, where only these may be quoted.
    static const QRegularExpression special(R"(([.[\\()*+?{|^$]))");
    return "--benchmark_filter=^" + name.replace(special, R"(\\1)") + "$";
}

Sample sampleGoogle(const Command& command, const QString& name, const Transcript& log,
                    double timeout) {
    const QString reportPath = log.path() + ".json";
    removePath(reportPath);
    Command one = command.withArguments(
        {filterFor(name), "--benchmark_out=" + reportPath, "--benchmark_out_format=json"});
    // Without a unit, which versions before 1.8 reject.
    if (command.arguments.filter("--benchmark_min_time").isEmpty()) {
        one.arguments << "--benchmark_min_time=0.05";
    }
    const Transcript::Ran ran = log.run(one, {}, timeout);
    if (!ran.end.succeeded()) {
        return {.problem = describe(ran.end), .output = ran.output};
    }
    const GoogleBenchmarkReport report =
        parseGoogleBenchmarkReport(QFile::exists(reportPath) ? readFile(reportPath) : "", name);
    if (report.skipped) {
        return {.problem = tr("It skipped itself"), .skipped = true, .output = ran.output};
    }
    if (!report.error.isEmpty() || report.nanoseconds.empty()) {
        return {.problem = report.error.isEmpty() ? tr("It reported no time") : report.error,
                .output = ran.output};
    }
    return sampleOf(median(report.nanoseconds), ran.output);
}

std::vector<Measurable> listGoogle(const BenchmarkProgram& program, const Transcript& log,
                                   double timeout) {
    const Command list = program.command.withArguments({"--benchmark_list_tests=true"});
    const Captured listing = capture(list, log.stop(), timeout);
    QStringList names = plainText(listing.output).remove('\r').split('\n', Qt::SkipEmptyParts);
    names.removeDuplicates();
    // A program may print lines of its own, such as its device's name. Only it can tell them apart.
    names.removeIf([&](const QString& name) {
        return !listing.end.succeeded() ||
               capture(list.withArguments({filterFor(name)}), log.stop(), timeout)
                   .errors.contains("Failed to match any benchmarks");
    });
    if (names.isEmpty()) {
        const Sample failure{
            .problem = tr("It listed no benchmarks: %1").arg(listing.evidence().join("; "))};
        return {{.program = program.name, .name = program.name, .sample = [failure] {
                     return Sample(failure);
                 }}};
    }
    std::vector<Measurable> measurables;
    for (const QString& name : names) {
        measurables.push_back({.program = program.name,
                               .name = name,
                               .unit = "ns",
                               .threshold = program.threshold,
                               .sample = [command = program.command, name, log, timeout] {
                                   return sampleGoogle(command, name, log, timeout);
                               }});
    }
    return measurables;
}

} // namespace

bool isGoogleBenchmarkProgram(const QString& path) {
    return fileContainsAny(path, {"benchmark_list_tests", "RegisterBenchmarkInternal"});
}

std::vector<Measurable> measurablesOf(const BenchmarkProgram& program, const Transcript& log,
                                      double timeout) {
    if (program.pattern.isEmpty()) {
        return listGoogle(program, log, timeout);
    }
    return {{.program = program.name,
             .name = program.name,
             .unit = program.unit,
             .better = program.better,
             .threshold = program.threshold,
             .sample = [program, log, timeout] {
                 return samplePattern(program, log, timeout);
             }}};
}

} // namespace shakedown
