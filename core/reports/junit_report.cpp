#include "reports/junit_report.h"

#include "model/text.h"
#include "reports/phrases.h"
#include "reports/quoted_output.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace shakedown {
namespace {

using report::printable;

constexpr qint64 mostOutputBytes = 65536;

struct Case {
    QString name;
    QString element; ///< `failure`, `error`, `skipped`, or empty for a pass.
    QString type;
    Failure failure;
    double seconds = 0;
    LogSpan output;
    std::optional<GpuUse> gpu;
};

using Suites = QMap<QString, std::vector<Case>>;

QString elementFor(Status status) {
    if (status == Status::Passed) {
        return {};
    }
    return status == Status::Failed ? "failure" : "skipped";
}

/// Only pairs that show it to be no slower make a benchmark a pass.
Status statusOf(const Benchmark& benchmark) {
    if (benchmark.failsRun()) {
        return Status::Failed;
    }
    const bool noSlower = benchmark.verdict == BenchmarkVerdict::Unchanged ||
                          benchmark.verdict == BenchmarkVerdict::Faster;
    return noSlower && benchmark.evidence == Evidence::Paired && !benchmark.advisory
               ? Status::Passed
               : Status::Skipped;
}

void addMeasures(Suites& suites, const Run& run) {
    for (const Benchmark& benchmark : run.benchmarks) {
        suites["shakedown.benchmarks"].push_back({.name = benchmark.name,
                                                  .element = elementFor(statusOf(benchmark)),
                                                  .type = nameOf(benchmark.verdict),
                                                  .failure = {summaryOf(benchmark)},
                                                  .output = benchmark.output});
    }
    for (const AccuracyResult& result : run.accuracy) {
        suites["shakedown.accuracy"].push_back(
            {.name = result.name,
             .element = elementFor(result.status),
             .type = nameOf(result.fault),
             .failure = {result.detail + '\n' + report::factsOf(result)},
             .output = result.output});
    }
    if (run.coverage && run.coverage->changedMinimum > 0) {
        suites["shakedown.coverage"].push_back({"Changed lines are covered",
                                                elementFor(report::statusOf(*run.coverage)),
                                                "coverage",
                                                {report::minimumText(*run.coverage)}});
    }
}

/// A viewer shows green unless some case fails, so a run that did not pass must have one.
void addVerdict(Suites& suites, const Run& run) {
    const bool hasFailure = std::ranges::any_of(suites, [](const std::vector<Case>& cases) {
        return std::ranges::count(cases, QString("failure"), &Case::element) > 0;
    });
    if (run.verdict == Verdict::Passed || (run.verdict == Verdict::Failed && hasFailure)) {
        return;
    }
    QStringList lines =
        QStringList(report::sentenceOf(run)) + run.error.value_or(Diagnosis()).evidence;
    if (run.verdict == Verdict::Measured) {
        lines.prepend(tr("Imported results and comparisons of saved runs are never a pass."));
    }
    const bool finished = run.verdict == Verdict::Failed || run.verdict == Verdict::Measured;
    suites["shakedown.run"].push_back({finished ? "The run passes" : "The run finishes",
                                       "error",
                                       nameOf(run.verdict),
                                       {lines.join('\n')}});
}

Suites suitesOf(const Run& run) {
    Suites suites;
    for (const TestResult& test : run.tests) {
        suites[test.id.entry].push_back({test.id.name, elementFor(test.status), nameOf(test.reason),
                                         test.failure, test.seconds, test.output, test.gpu});
    }
    for (const SmokeCheck& check : run.smoke) {
        if (check.status == Status::Failed) {
            suites["shakedown.smoke"].push_back(
                {check.name, "failure", "smoke", {check.detail}, check.seconds, check.output});
        }
    }
    addMeasures(suites, run);
    addVerdict(suites, run);
    return suites;
}

void writeCounts(QXmlStreamWriter& xml, const std::vector<Case>& cases) {
    const auto count = [&cases](const char* element) {
        return QString::number(std::ranges::count(cases, QString(element), &Case::element));
    };
    xml.writeAttribute("tests", QString::number(cases.size()));
    xml.writeAttribute("failures", count("failure"));
    xml.writeAttribute("errors", count("error"));
    xml.writeAttribute("skipped", count("skipped"));
}

Variables propertiesOf(const Target& target) {
    return {{"target", target.id},
            {"device", titleOf(target)},
            {"software", target.software ? "true" : "false"}};
}

void writeProperties(QXmlStreamWriter& xml, const Variables& properties) {
    xml.writeStartElement("properties");
    for (const auto& [name, value] : properties.asKeyValueRange()) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", printable(value));
    }
    xml.writeEndElement();
}

void writeCase(QXmlStreamWriter& xml, const QString& suite, const Case& one,
               const QString& folder) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", printable(one.name));
    xml.writeAttribute("classname", printable(suite));
    xml.writeAttribute("time", QString::number(one.seconds, 'f', 3));
    if (!one.failure.file.isEmpty()) {
        xml.writeAttribute("file", printable(one.failure.file));
        xml.writeAttribute("line", QString::number(one.failure.line));
    }
    if (one.gpu) {
        writeProperties(xml, {{"gpu", nameOf(*one.gpu)}});
    }
    if (!one.element.isEmpty()) {
        xml.writeStartElement(one.element);
        xml.writeAttribute("message", printable(one.failure.message.section('\n', 0, 0)));
        if (one.element != "skipped") {
            xml.writeAttribute("type", one.type);
            xml.writeCharacters(printable(one.failure.message));
        }
        xml.writeEndElement();
    }
    if (one.element == "failure") {
        xml.writeTextElement("system-out",
                             printable(report::tailOf(one.output, folder, mostOutputBytes)));
    }
    xml.writeEndElement();
}

} // namespace

QByteArray junitReport(const Run& run, const QString& folder) {
    const Suites suites = suitesOf(run);
    std::vector<Case> all;
    for (const std::vector<Case>& cases : suites) {
        all.insert(all.end(), cases.begin(), cases.end());
    }
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", printable("Shakedown run " + run.id).trimmed());
    xml.writeAttribute("time", QString::number(run.seconds, 'f', 3));
    writeCounts(xml, all);
    for (const auto& [name, cases] : suites.asKeyValueRange()) {
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", printable(name));
        xml.writeAttribute("timestamp", run.started.toUTC().toString("yyyy-MM-ddTHH:mm:ss"));
        writeCounts(xml, cases);
        if (run.target && run.target->id != "cpu") {
            writeProperties(xml, propertiesOf(*run.target));
        }
        for (const Case& one : cases) {
            writeCase(xml, name, one, folder);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace shakedown
