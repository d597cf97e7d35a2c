#include "perf/sources/source.h"

#include "model/error.h"
#include "model/text.h"
#include "perf/statistics.h"
#include "process/files.h"

#include <QDir>

#include <algorithm>

namespace shakedown {
namespace {

[[noreturn]] void refuseOutput(const QString& why) {
    throw Error::input({.code = "bad-benchmark-report", .summary = why});
}

QByteArray readReport(const QString& path, const QString& name) {
    if (QFileInfo(path).size() > largestReport) {
        refuseOutput(tr("%1 is larger than %2").arg(name, bytesText(largestReport)));
    }
    return readFile(path);
}

bool hasFailed(const ReportedValue& value) {
    return !value.problem.isEmpty() && !value.skipped && !value.advisory;
}

} // namespace

Measurable BenchmarkSource::measurable(const QString& name, const QString& unit,
                                       const Sampling& sampling) const {
    const auto sample = [source = *this, sampling] {
        try {
            return sampling(source);
        } catch (const Error& error) {
            return Sample{.problem = QString::fromUtf8(error.what()).replace('\n', ' ')};
        }
    };
    return {program.name, name, unit, program.better, program.threshold, sample};
}

std::vector<Measurable> BenchmarkSource::unlisted(const Captured& listing) const {
    if (program.found && listing.end.succeeded()) {
        return {};
    }
    const QString problem = (listing.end.succeeded() ? tr("It listed no benchmarks: %1")
                                                     : tr("It failed to list its benchmarks: %1"))
                                .arg(listing.evidence().join("; "));
    return {measurable(program.name, {},
                       [problem](const BenchmarkSource&) { return Sample{.problem = problem}; })};
}

bool BenchmarkSource::says(const QString& option) const {
    return std::ranges::any_of(program.command.arguments, [&option](const QString& word) {
        return word == option || word.startsWith(option + "=");
    });
}

QStringList BenchmarkSource::unlessSaid(const QString& option, const QString& value) const {
    return says(option) ? QStringList() : QStringList{option, value};
}

Outcome BenchmarkSource::runReporting(const QStringList& arguments, const LineSink& onLine) const {
    removePath(reportPath());
    Outcome outcome{log.run(program.command.withArguments(arguments), onLine, timeout)};
    const QString name = tr("the report of %1").arg(program.name);
    if (!QFile::exists(reportPath())) {
        outcome.report.problem = tr("%1 wrote no report").arg(program.name);
        return outcome;
    }
    outcome.report = readBenchmarkReport(readReport(reportPath(), name), name);
    if (outcome.report.warning && program.warn) {
        program.warn(*outcome.report.warning);
    }
    return outcome;
}

Captured BenchmarkSource::ask(const QStringList& arguments) const {
    return capture(program.command.withArguments(arguments), log.stop(), timeout);
}

OutputFile::OutputFile(const BenchmarkProgram& program) : m_program(program) {
    const QFileInfo file(program.output);
    const QString real = file.dir().canonicalPath() + "/" + file.fileName();
    const bool ours = std::ranges::any_of(program.ownFolders, [&real](const QString& folder) {
        const QString root = QDir(folder).canonicalPath();
        return !root.isEmpty() && relativeIfInside(root, real) != real;
    });
    if (ours && file.isFile()) {
        removePath(program.output); // A program may append to it.
    }
    const QFileInfo left(program.output);
    m_before = left.lastModified();
    m_earlier =
        left.isFile() && left.size() <= largestReport ? readFile(program.output) : QByteArray();
}

QString OutputFile::name() const {
    return relativeIfInside(m_program.command.directory, m_program.output);
}

QByteArray OutputFile::content() const {
    const QFileInfo file(m_program.output);
    if (!file.isFile() || (m_before.isValid() && file.lastModified() == m_before)) {
        refuseOutput(tr("It did not write %1").arg(name()));
    }
    const QByteArray all = readReport(m_program.output, name());
    if (m_earlier.endsWith('\n') && all.size() > m_earlier.size() && all.startsWith(m_earlier)) {
        refuseOutput(tr("It appends to %1, where both sides' numbers would mix. Have it write in "
                        "the build folder")
                         .arg(name()));
    }
    return all;
}

Sample sampleFrom(const Outcome& outcome, const QString& name) {
    const auto& [ran, report] = outcome;
    Sample sample{.output = ran.output};
    const bool blamed = std::ranges::any_of(report.values, hasFailed);
    if (!ran.end.succeeded() && !blamed) {
        sample.problem = describe(ran.end);
        return sample;
    }
    for (const ReportedValue& value : report.values) {
        Reading reading{value.name,    value.unit,    value.better,   std::nullopt,
                        value.problem, value.skipped, value.advisory, value.none};
        if (!value.samples.empty()) {
            reading.value = median(value.samples);
        } else if (hasFailed(value) && ran.end.how != ProcessEnd::How::Exited) {
            reading.problem = describe(ran.end) + ". " + reading.problem;
        }
        if (value.name == name) {
            sample.value = reading.value;
            sample.problem = reading.problem;
            sample.skipped = reading.skipped;
        } else {
            sample.readings.push_back(reading);
        }
    }
    if (!report.problem.isEmpty() && !blamed) {
        sample.value.reset();
        sample.skipped = false;
        sample.problem = report.problem;
    } else if (report.values.empty()) {
        sample.problem = tr("It reported no benchmark");
    }
    return sample;
}

} // namespace shakedown
