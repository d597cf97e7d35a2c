// Catch2 2 and 3: one process for all, as it spends over a second on its clock in each.
#include "model/text.h"
#include "perf/sources/source.h"
#include "process/files.h"

#include <QRegularExpression>
#include <QSet>
#include <QXmlStreamReader>

#include <algorithm>
#include <memory>

namespace shakedown {
namespace {

/// Empty if the program could not list them.
std::optional<QStringList> casesIn(const Captured& listing, bool version2) {
    QStringList cases;
    if (version2) {
        static const QRegularExpression quoted(R"(^"(#.*).$)");
        cases = plainText(listing.output).remove('\r').split('\n', Qt::SkipEmptyParts);
        // It exits with the number of cases.
        const bool listed = listing.end.how == ProcessEnd::How::Exited &&
                            (listing.end.code == 0 || listing.errors.isEmpty());
        return listed ? std::optional(cases.replaceInStrings(quoted, "\\1")) : std::nullopt;
    }
    QXmlStreamReader xml(listing.output.mid(listing.output.indexOf("<?xml")));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"Name") {
            cases << xml.readElementText().trimmed();
        }
    }
    return listing.end.succeeded() ? std::optional(cases) : std::nullopt;
}

/// Learns from each sample which cases are worth running in the next.
class Cases {
public:
    explicit Cases(QStringList names) : m_names(std::move(names)) {}

    Sample sample(const BenchmarkSource& source) {
        std::vector<ReportedValue> values = m_failed;
        QStringList waiting = m_names;
        std::optional<LogSpan> output;
        QString unexplained;
        // After a crash, the cases that it did not reach get a process of their own.
        for (bool crashed = true; crashed && !waiting.isEmpty();) {
            const Outcome outcome = run(source, waiting);
            const Sample whole = sampleFrom(outcome);
            const BenchmarkReport& report = outcome.report;
            const bool sound = outcome.ran.end.succeeded() && report.problem.isEmpty();
            if (!sound && !whole.problem.isEmpty()) {
                unexplained = whole.problem;
                output = outcome.ran.output;
                break;
            }
            const QSet<QString> chosen(waiting.begin(), waiting.end());
            const QSet<QString> begun(report.testCases.begin(), report.testCases.end());
            for (ReportedValue value : report.values) {
                if (chosen.contains(value.testCase)) {
                    values.push_back(std::move(value));
                }
            }
            crashed = waiting.removeIf([&](const QString& name) {
                return begun.contains(name);
            }) > 0 && !sound;
            output = output.value_or(outcome.ran.output);
            output->end = outcome.ran.output.end;
        }
        m_output = output.value_or(m_output);
        if (!unexplained.isEmpty()) {
            Sample sample = sampleOf(values);
            sample.problem = unexplained;
            return sample;
        }
        if (!std::ranges::all_of(values, &ReportedValue::skipped)) {
            // Nothing tells whether those have benchmarks.
            std::erase_if(values, std::mem_fn(&ReportedValue::skipped));
        }
        learnFrom(values);
        if (values.empty() && source.program.found) {
            return {.problem = tr("None of its cases ran a benchmark"),
                    .skipped = true,
                    .output = m_output};
        }
        return sampleOf(values);
    }

private:
    [[nodiscard]] Sample sampleOf(const std::vector<ReportedValue>& values) const {
        return sampleFrom({{{.how = ProcessEnd::How::Exited}, m_output}, {.values = values}});
    }

    static Outcome run(const BenchmarkSource& source, QStringList names) {
        static const QRegularExpression special(R"(([\\,\[\]"~]))");
        // In a file, since thousands of names would overflow the command line.
        const QString list = source.log.path() + ".cases";
        writeFile(
            list,
            ('"' + names.replaceInStrings(special, "\\\\1").join("\"\n\"") + "\"\n").toUtf8());
        BenchmarkSource narrowed = source;
        // The listing has applied the command's tags, and they would add to the names.
        narrowed.program.command.arguments.removeIf(
            [](const QString& word) { return word.startsWith('[') || word.startsWith("~["); });
        return narrowed.runReporting(QStringList{"--input-file", list, "--reporter", "xml", "--out",
                                                 source.reportPath(), "--benchmark-no-analysis"} +
                                     source.unlessSaid("--benchmark-samples", "30") +
                                     source.unlessSaid("--benchmark-warmup-time", "20"));
    }

    /// A case that failed is not run again: it may hang, or take the others down.
    void learnFrom(const std::vector<ReportedValue>& values) {
        QSet<QString> measuring;
        for (const ReportedValue& value : values) {
            if (!value.samples.empty()) {
                measuring << value.testCase;
            }
        }
        m_names.removeIf([&measuring](const QString& name) { return !measuring.contains(name); });
        m_failed = values;
        std::erase_if(m_failed, [&measuring](const ReportedValue& value) {
            return measuring.contains(value.testCase);
        });
    }

    QStringList m_names;
    std::vector<ReportedValue> m_failed;
    LogSpan m_output;
};

} // namespace

std::vector<Measurable> catch2Measurables(const BenchmarkSource& source) {
    const Command& command = source.program.command;
    const bool version2 = fileContainsAny(command.program, {"--list-test-names-only"});
    QStringList arguments = version2 ? QStringList("--list-test-names-only")
                                     : QStringList{"--list-tests", "--reporter", "xml"};
    // The tags that benchmarks usually have hide them from a plain run.
    const bool choosesCases =
        !command.arguments.isEmpty() &&
        (!command.arguments.first().startsWith('-') || command.arguments.join(' ').contains('['));
    if (!choosesCases) {
        arguments << "[!benchmark],[benchmark],~[.]";
    }
    const Captured listing = source.ask(arguments);
    const std::optional<QStringList> names = casesIn(listing, version2);
    if (!names || names->isEmpty()) {
        return source.unlisted(listing);
    }
    return {source.measurable(source.program.name, "ns",
                              std::bind_front(&Cases::sample, std::make_shared<Cases>(*names)))};
}

} // namespace shakedown
