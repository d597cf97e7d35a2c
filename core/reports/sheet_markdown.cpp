#include "model/text.h"
#include "reports/markdown_text.h"
#include "reports/round_sheet.h"

namespace shakedown::qa {
namespace {

constexpr qsizetype longestSheetQuote = 1200;

QString proseBlock(const QString& text) {
    return text.isEmpty() ? text : report::prose(text) + "\n\n";
}

QString noteMarkdown(const SheetNote& note) {
    QString text = "#### " + proseBlock(note.title.text);
    for (const QString& fact : note.facts) {
        text += proseBlock(fact);
    }
    if (const QString quote = note.quote.trimmed(); !quote.isEmpty()) {
        text += report::codeBlock(clipped(quote, longestSheetQuote));
    }
    if (!note.screenshots.isEmpty()) {
        text += proseBlock(counted(note.screenshots.size(), "The HTML report has 1 screenshot.",
                                   "The HTML report has %1 screenshots."));
    }
    return text;
}

QString tableMarkdown(const SheetTable& table, qsizetype most) {
    QStringList titles;
    for (const SheetColumn& column : table.columns) {
        titles << report::prose(column.title);
    }
    QString text = report::tableRow(titles) + report::tableRow(QStringList(titles.size(), "---"));
    for (const QList<Phrase>& phrases : table.rows.mid(0, most)) {
        QStringList cells;
        for (qsizetype at = 0; at < phrases.size(); ++at) {
            const QString& words = phrases.at(at).text;
            const bool isName = table.columns.at(at).kind == SheetColumnKind::Name;
            cells << (isName ? report::codeSpan(words) : report::prose(words));
        }
        text += report::tableRow(cells);
    }
    return text + '\n';
}

QString markdownWithin(const Sheet& sheet, qsizetype most) {
    QString text = "## " + proseBlock(sheet.headline.text) + proseBlock(sheet.detail) +
                   proseBlock(sheet.subject) + proseBlock(sheet.caption);
    for (const SheetNote& warning : sheet.warnings) {
        text += noteMarkdown(warning);
    }
    for (const SheetSection& section : sheet.sections) {
        text += "### " + proseBlock(section.title);
        for (const QString& words : section.paragraphs) {
            text += proseBlock(words);
        }
        for (const SheetNote& note : section.notes.mid(0, most)) {
            text += noteMarkdown(note);
        }
        if (!section.table.rows.isEmpty() && most > 0) {
            text += tableMarkdown(section.table, most);
        }
        text += report::leftOutText(section.notes.size(), most) +
                report::leftOutText(section.table.rows.size(), most);
    }
    return text.chopped(1);
}

} // namespace

QString sheetMarkdown(const Sheet& sheet) {
    return report::fittedToComment(std::bind_front(markdownWithin, std::cref(sheet)));
}

} // namespace shakedown::qa
