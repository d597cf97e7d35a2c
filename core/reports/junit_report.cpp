#include "reports/junit_report.h"

#include "formats/xml_text.h"
#include "model/log_line.h"
#include "model/verdict.h"

#include <QFile>
#include <QXmlStreamWriter>

#include <algorithm>

namespace shakedown {
namespace {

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
    for (const Benchmark& benchmark : run.benchmarks) {
        if (benchmark.failsRun()) {
            suites["shakedown.benchmarks"].push_back(
                {benchmark.name, "failure", nameOf(benchmark.verdict), {summaryOf(benchmark)}});
        }
    }
    if (run.verdict != Verdict::Passed && run.verdict != Verdict::Failed) {
        const QStringList lines =
            QStringList(headlineOf(run).sentence) + run.error.value_or(Diagnosis()).evidence;
        suites["shakedown.run"].push_back(
            {"The run finishes", "error", nameOf(run.verdict), {lines.join('\n')}});
    }
    return suites;
}

QString outputOf(const LogSpan& span, const QString& folder) {
    QFile file(folder + "/" + span.file);
    if (span.file.isEmpty() || !file.open(QIODevice::ReadOnly)) {
        return {};
    }
    const qint64 end = span.end == LogSpan::toEnd ? file.size() : span.end;
    file.seek(std::max(span.begin, end - mostOutputBytes));
    return plainText(file.read(end - file.pos()));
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
        xml.writeAttribute("value", xmlText(value));
    }
    xml.writeEndElement();
}

void writeCase(QXmlStreamWriter& xml, const QString& suite, const Case& one,
               const QString& folder) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", xmlText(one.name));
    xml.writeAttribute("classname", xmlText(suite));
    xml.writeAttribute("time", QString::number(one.seconds, 'f', 3));
    if (!one.failure.file.isEmpty()) {
        xml.writeAttribute("file", xmlText(one.failure.file));
        xml.writeAttribute("line", QString::number(one.failure.line));
    }
    if (one.gpu) {
        writeProperties(xml, {{"gpu", nameOf(*one.gpu)}});
    }
    if (!one.element.isEmpty()) {
        xml.writeStartElement(one.element);
        xml.writeAttribute("message", xmlText(one.failure.message.section('\n', 0, 0)));
        if (one.element != "skipped") {
            xml.writeAttribute("type", one.type);
            xml.writeCharacters(xmlText(one.failure.message));
        }
        xml.writeEndElement();
    }
    if (one.element == "failure") {
        xml.writeTextElement("system-out", xmlText(outputOf(one.output, folder)));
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
    xml.writeAttribute("name", "Shakedown run " + run.id);
    xml.writeAttribute("time", QString::number(run.seconds, 'f', 3));
    writeCounts(xml, all);
    for (const auto& [name, cases] : suites.asKeyValueRange()) {
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", xmlText(name));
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
