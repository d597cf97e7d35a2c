// What the HTML, PDF and Markdown of a round say, apart from how each writes it. No text here is
// markup, and any of it may come from a user or another machine.
#pragma once

#include "reports/round_reports.h"
#include "reports/sections.h"

namespace shakedown::qa {

struct Phrase {
    QString text;
    report::Standing tone = report::Standing::Plain;
    QString tip;  ///< For a page that can show one.
    QString link; ///< Likewise. A file beside the page.
};

enum class SheetColumnKind { Words, Name, Status };

constexpr auto namesOf(SheetColumnKind /*tag*/) {
    return std::array{"words", "name", "status"};
}

struct SheetColumn {
    QString title;
    SheetColumnKind kind = SheetColumnKind::Words;
    bool apart = false; ///< The first of another group of columns.
};

struct SheetTable {
    QList<SheetColumn> columns; ///< If the first has no title, there is no row of titles.
    QList<QList<Phrase>> rows;
    bool isGrid = false; ///< Its first column names the rows, and all others hold a status.
};

/// One thing that takes more than a row to tell.
struct SheetNote {
    Phrase title;
    QStringList facts;
    QString quote;           ///< Keeps its lines and spaces.
    QStringList screenshots; ///< Paths of files that are there.
};

struct SheetSection {
    QString title;
    QStringList paragraphs;
    QList<SheetNote> notes;
    SheetTable table;
};

struct Sheet {
    Phrase headline;
    QString detail;
    QString subject;
    QString caption;
    QList<SheetNote> warnings; ///< Why the headline or the sign-off cannot be taken at its word.
    QList<SheetSection> sections;
};

Sheet sheetOf(const RoundReport& round);

/// A shape, a word and a colour.
Phrase phraseOf(CellStatus status);
Phrase phraseOf(RoundVerdict verdict, const QString& sentence);

/// One file, with the screenshots in it.
QByteArray sheetHtml(const Sheet& sheet);

/// Its lists shrink until it fits a comment on a pull request.
QString sheetMarkdown(const Sheet& sheet);

} // namespace shakedown::qa
