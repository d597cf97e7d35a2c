// Writes HTML and SVG so that text and attribute values cannot be anything but that.
#pragma once

#include <QList>
#include <QXmlStreamWriter>

#include <utility>

namespace shakedown::report {

class HtmlWriter {
public:
    using Attributes = QList<std::pair<const char*, QString>>;

    explicit HtmlWriter(QByteArray* bytes);

    void open(const char* tag, const Attributes& attributes = {});
    void text(const QString& words);
    void close();

    void element(const char* tag, const QString& words, const Attributes& attributes = {});

    /// Nothing if there are no words.
    void elementIfAny(const char* tag, const QString& words, const Attributes& attributes = {});

    /// For a shape, or a tag that HTML never closes.
    void single(const char* tag, const Attributes& attributes);

private:
    QXmlStreamWriter m_xml;
};

/// With the reports' style, and a policy that lets the page load and run nothing.
void writeHead(HtmlWriter& html, const QString& title, bool embedsImages = false);

} // namespace shakedown::report
