// QtTest: a process for each function that holds a QBENCHMARK, which gives each of its rows.
#include "model/log_line.h"
#include "model/platform.h"
#include "model/text.h"
#include "perf/sources/source.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

Outcome runFunction(const QString& function, const BenchmarkSource& source) {
    QStringList arguments{"-o", source.reportPath() + ",xml"};
    if (!source.says("-o")) {
        arguments << "-o" << "-,txt";
    }
    // Its clock counts whole milliseconds and is content with 50 of them, a step of 2%.
    if (!source.says("-iterations") && !source.says("-eventcounter")) {
        arguments << source.unlessSaid("-minimumvalue",
                                       source.says("-tickcounter") ? "10000000" : "100");
    }
    return source.runReporting(arguments << function);
}

/// `Class::function`, each once: those that the command names, or else all.
QStringList functionsIn(const Captured& listing, const QStringList& arguments) {
    static const QRegularExpression row(R"(^([\w:]+) (\w+)(?: |\r?$))",
                                        QRegularExpression::MultilineOption);
    QStringList all;
    QStringList named;
    for (const QRegularExpressionMatch& match : row.globalMatch(plainText(listing.output))) {
        all << match.captured(1) + "::" + match.captured(2);
        if (arguments.contains(match.captured(2))) {
            named << all.last();
        }
    }
    QStringList chosen = named.isEmpty() ? all : named;
    chosen.removeDuplicates();
    return chosen;
}

/// Empty if the function has no benchmark, which only running it can tell.
std::optional<Measurable> surveyed(const QString& name, const BenchmarkSource& source) {
    const QString function = name.section("::", -1);
    const Outcome first = runFunction(function, source);
    const std::vector<ReportedValue>& values = first.report.values;
    const auto skippedUnmeasured = [](const ReportedValue& value) {
        return value.skipped && value.unit.isEmpty();
    };
    if (first.ran.end.succeeded() && first.report.problem.isEmpty() &&
        std::ranges::all_of(values, skippedUnmeasured)) {
        return std::nullopt;
    }
    Measurable measurable = source.measurable(name, "ns", [function](const BenchmarkSource& same) {
        return sampleFrom(runFunction(function, same));
    });
    for (const ReportedValue& value : values) {
        measurable.threshold = std::max(measurable.threshold, value.resolution);
    }
    return measurable;
}

} // namespace

std::vector<Measurable> qtTestMeasurables(const BenchmarkSource& source) {
    BenchmarkSource plain = source;
    Command& command = plain.program.command;
    if (onWindows) {
        command.environment.insert("QT_FORCE_STDERR_LOGGING", "1"); // Else to the debugger.
    }
    const Captured listing = plain.ask({"-datatags"});
    // A program may print lines of its own, which this list lacks.
    const Captured functions = plain.ask({"-functions"});
    const QString declared = '\n' + plainText(functions.output);
    QStringList names = functionsIn(listing, command.arguments);
    names.removeIf([&declared](const QString& name) {
        return !declared.contains('\n' + name.section("::", -1) + "()");
    });
    QStringList classes;
    for (const QString& name : std::as_const(names)) {
        command.arguments.removeAll(name.section("::", -1));
        classes << name.section("::", 0, -2);
    }
    classes.removeDuplicates();
    if (classes.size() > 1) {
        const Sample refusal{.problem =
                                 tr("It runs several test classes, which overwrite each "
                                    "other's report. Give the benchmarks a program of their own"),
                             .skipped = source.program.found};
        return {source.measurable(source.program.name, {},
                                  [refusal](const BenchmarkSource&) { return Sample(refusal); })};
    }
    std::vector<Measurable> measurables;
    for (const QString& name : std::as_const(names)) {
        if (const std::optional<Measurable> one = surveyed(name, plain)) {
            measurables.push_back(*one);
        }
    }
    // A list that broke off lacks benchmarks, which would pass as removed.
    const Captured& worse = listing.end.succeeded() ? functions : listing;
    if (measurables.empty() || !worse.end.succeeded()) {
        std::ranges::move(source.unlisted(worse), std::back_inserter(measurables));
    }
    return measurables;
}

} // namespace shakedown
