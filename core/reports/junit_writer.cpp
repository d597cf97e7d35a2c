#include "reports/junit_writer.h"

#include "reports/quoted_output.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace shakedown::report {
namespace {

constexpr qint64 mostOutputBytes = 65536;

void writeCounts(QXmlStreamWriter& xml, const std::vector<JUnitCase>& cases) {
    const auto count = [&cases](const char* element) {
        return QString::number(std::ranges::count(cases, QString(element), &JUnitCase::element));
    };
    xml.writeAttribute("tests", QString::number(cases.size()));
    xml.writeAttribute("failures", count("failure"));
    xml.writeAttribute("errors", count("error"));
    xml.writeAttribute("skipped", count("skipped"));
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

void writeCase(QXmlStreamWriter& xml, const QString& suite, const JUnitCase& one,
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
        xml.writeTextElement("system-out", printable(tailOf(one.output, folder, mostOutputBytes)));
    }
    xml.writeEndElement();
}

} // namespace

QByteArray junitXml(const JUnitResults& results, const QString& folder) {
    const JUnitSuites& suites = results.suites;
    std::vector<JUnitCase> all;
    for (const std::vector<JUnitCase>& cases : suites) {
        all.insert(all.end(), cases.begin(), cases.end());
    }
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", printable(results.name).trimmed());
    xml.writeAttribute("time", QString::number(results.seconds, 'f', 3));
    writeCounts(xml, all);
    for (const auto& [name, cases] : suites.asKeyValueRange()) {
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", printable(name));
        xml.writeAttribute("timestamp", results.started.toUTC().toString("yyyy-MM-ddTHH:mm:ss"));
        writeCounts(xml, cases);
        if (!results.properties.isEmpty()) {
            writeProperties(xml, results.properties);
        }
        for (const JUnitCase& one : cases) {
            writeCase(xml, name, one, folder);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace shakedown::report
