// Reads exports back with other people's parsers: cmark-gfm, and Python's for HTML and CSV.
#pragma once

#include <QStringList>

namespace shakedown {

/// Text on a page, or with no text, the start of an element.
struct PagePiece {
    QString path; ///< The elements around it: "/details/table/tbody/tr/td/code".
    QString text;
    QStringList attributes; ///< Each as name=value.
};

struct Page {
    QList<PagePiece> pieces;

    /// All the text within such an element, or on the page.
    [[nodiscard]] QString text(const QString& within = {}) const;
    /// All the text that is in none of these elements.
    [[nodiscard]] QString textOutside(const QStringList& tags) const;
    [[nodiscard]] QList<PagePiece> elements(const QString& tag) const;
    /// The path of every element, but for the `ignored` tags.
    [[nodiscard]] QStringList structure(const QStringList& ignored = {}) const;
};

/// Aborts the test if its elements do not nest.
Page pageOfHtml(const QByteArray& html);

/// With GitHub's extensions, and with raw HTML let through.
Page pageOfMarkdown(const QString& markdown);

QList<QStringList> rowsOfCsv(const QByteArray& csv, QChar separator = ',');

} // namespace shakedown
