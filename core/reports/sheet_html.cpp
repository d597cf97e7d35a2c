#include "model/text.h"
#include "reports/html_writer.h"
#include "reports/round_sheet.h"

#include <QFile>

namespace shakedown::qa {
namespace {

using report::HtmlWriter;

void writeSheetNote(HtmlWriter& html, const char* tag, const SheetNote& note) {
    html.open(tag, {{"class", nameOf(note.title.tone)}});
    html.element("h3", note.title.text, {{"class", "mark"}});
    for (const QString& fact : note.facts) {
        html.element("p", fact);
    }
    html.elementIfAny("pre", note.quote);
    for (const QString& path : note.screenshots) {
        QFile file(path);
        const QByteArray png = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        html.single(
            "img", {{"alt", tr("Screenshot")}, {"src", "data:image/png;base64," + png.toBase64()}});
    }
    html.close();
}

QString classesOf(const SheetColumn& column) {
    return QString(nameOf(column.kind)) + (column.apart ? " apart" : "");
}

void writeSheetCell(HtmlWriter& html, const SheetColumn& column, const Phrase& cell) {
    HtmlWriter::Attributes attributes{{"class", classesOf(column) + " " + nameOf(cell.tone)}};
    if (!cell.tip.isEmpty()) {
        attributes.emplaceBack("title", cell.tip);
    }
    html.open("td", attributes);
    if (cell.link.isEmpty()) {
        html.text(cell.text);
    } else {
        html.element("a", cell.text, {{"href", cell.link}});
    }
    html.close();
}

void writeSheetTable(HtmlWriter& html, const SheetTable& table) {
    html.open("div", {{"class", table.isGrid ? "table grid" : "table"}});
    html.open("table");
    if (!table.columns.first().title.isEmpty()) {
        html.open("thead");
        html.open("tr");
        for (const SheetColumn& column : table.columns) {
            html.element("th", column.title, {{"class", classesOf(column)}});
        }
        html.close();
        html.close();
    }
    html.open("tbody");
    for (const QList<Phrase>& cells : table.rows) {
        html.open("tr");
        for (qsizetype at = 0; at < cells.size(); ++at) {
            writeSheetCell(html, table.columns.at(at), cells.at(at));
        }
        html.close();
        html.text("\n");
    }
    html.close();
    html.close();
    html.close();
}

void writeSheetSection(HtmlWriter& html, const SheetSection& section) {
    html.open("section");
    html.element("h2", section.title);
    for (const QString& words : section.paragraphs) {
        html.element("p", words);
    }
    for (const SheetNote& note : section.notes) {
        writeSheetNote(html, "article", note);
    }
    if (!section.table.rows.isEmpty()) {
        writeSheetTable(html, section.table);
    }
    html.close();
}

} // namespace

QByteArray sheetHtml(const Sheet& sheet) {
    QByteArray bytes;
    HtmlWriter html(&bytes);
    html.open("html", {{"lang", "en"}});
    report::writeHead(html, dotted({sheet.headline.text, sheet.subject}), true);
    html.open("body", {{"class", "round"}});
    html.open("header", {{"class", nameOf(sheet.headline.tone)}});
    html.element("h1", sheet.headline.text);
    html.elementIfAny("p", sheet.detail);
    html.elementIfAny("p", sheet.subject);
    html.element("p", sheet.caption, {{"class", "muted"}});
    html.close();
    for (const SheetNote& warning : sheet.warnings) {
        writeSheetNote(html, "aside", warning);
    }
    for (const SheetSection& section : sheet.sections) {
        writeSheetSection(html, section);
    }
    html.close();
    html.close();
    return bytes + '\n';
}

} // namespace shakedown::qa
