#include "reports/html_writer.h"

#include "reports/quoted_output.h"

#include <QResource>

namespace shakedown::report {

HtmlWriter::HtmlWriter(QByteArray* bytes) : m_xml(bytes) {
    m_xml.writeDTD("<!DOCTYPE html>");
}

void HtmlWriter::open(const char* tag, const Attributes& attributes) {
    m_xml.writeStartElement(tag);
    for (const auto& [name, value] : attributes) {
        m_xml.writeAttribute(name, printable(value));
    }
}

void HtmlWriter::text(const QString& words) {
    m_xml.writeCharacters(printable(words));
}

void HtmlWriter::close() {
    m_xml.writeCharacters(QString()); // HTML reads <td/> as a cell that is still open.
    m_xml.writeEndElement();
}

void HtmlWriter::element(const char* tag, const QString& words, const Attributes& attributes) {
    open(tag, attributes);
    text(words);
    close();
}

void HtmlWriter::elementIfAny(const char* tag, const QString& words, const Attributes& attributes) {
    if (!words.isEmpty()) {
        element(tag, words, attributes);
    }
}

void HtmlWriter::single(const char* tag, const Attributes& attributes) {
    open(tag, attributes);
    m_xml.writeEndElement();
}

void writeHead(HtmlWriter& html, const QString& title, bool embedsImages) {
    const QString policy = "default-src 'none'; style-src 'unsafe-inline'";
    html.open("head");
    html.single("meta", {{"charset", "utf-8"}});
    html.single("meta", {{"name", "viewport"}, {"content", "width=device-width"}});
    html.single("meta", {{"http-equiv", "Content-Security-Policy"},
                         {"content", embedsImages ? policy + "; img-src data:" : policy}});
    html.element("title", title);
    html.element("style", QString::fromUtf8(QResource(":/style/report.css").uncompressedData()));
    html.close();
}

} // namespace shakedown::report
