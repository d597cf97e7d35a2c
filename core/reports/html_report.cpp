#include "reports/html_report.h"

#include "model/text.h"
#include "model/verdict.h"
#include "reports/html_writer.h"
#include "reports/phrases.h"
#include "reports/quoted_output.h"
#include "reports/sections.h"
#include "reports/svg_charts.h"

namespace shakedown::report {
namespace {

constexpr qint64 longestHtmlOutput = 32768;
constexpr std::size_t mostOutputs = 200; ///< In one list. One GPU fault can fail thousands.
constexpr std::size_t unfoldedOutputs = 3;

QString markedHtml(Standing standing, const QString& text) {
    constexpr std::array marks{"✕ ", "! ", "✓ ", ""};
    return marks.at(static_cast<std::size_t>(standing)) + text;
}

void writeFinding(HtmlWriter& html, const Finding& finding, std::size_t position,
                  const QString& folder) {
    html.open("article", {{"class", nameOf(finding.standing)}});
    html.open("h3");
    html.element("span", markedHtml(finding.standing, {}), {{"class", "mark"}});
    html.elementIfAny("code", finding.name);
    html.text(" " + finding.remark);
    html.close();
    html.elementIfAny("p", finding.facts, {{"class", "muted"}});
    html.elementIfAny("pre", finding.message);
    drawFigure(html, finding.figure);
    const QString output =
        position < mostOutputs ? tailOf(finding.output, folder, longestHtmlOutput) : QString();
    if (!output.trimmed().isEmpty()) {
        html.open("details", position < unfoldedOutputs ? HtmlWriter::Attributes{{"open", ""}}
                                                        : HtmlWriter::Attributes());
        html.element("summary", tr("Output"));
        html.element("pre", output);
        html.close();
    }
    html.close();
}

void writeTable(HtmlWriter& html, const Part& part) {
    const std::vector<std::size_t> shown = part.filledColumns();
    html.open("div", {{"class", "table"}});
    html.open("table");
    html.open("tr");
    for (const std::size_t at : shown) {
        const Column& column = part.columns[at];
        html.open("th", {{"class", nameOf(column.kind)}});
        html.text(column.title);
        if (column.kind == CellKind::Interval) {
            drawChangeAxis(html);
        }
        html.close();
    }
    html.close();
    for (const Row& row : part.rows) {
        html.open("tr");
        for (const std::size_t at : shown) {
            const Cell& cell = row[at];
            html.open("td", {{"class", QString(nameOf(part.columns[at].kind)) + " " +
                                           nameOf(cell.standing)}});
            html.text(cell.text.isEmpty() ? cell.text : markedHtml(cell.standing, cell.text));
            drawFigure(html, cell.figure);
            html.close();
        }
        html.close();
        html.text("\n");
    }
    html.close();
    html.close();
}

void writePart(HtmlWriter& html, const Part& part, const QString& folder) {
    html.open(part.fold.isEmpty() ? "div" : "details");
    html.elementIfAny("summary", part.fold);
    for (std::size_t at = 0; at < part.findings.size(); ++at) {
        if (at == mostOutputs) {
            html.element("p", tr("From here on, output is left out. Shakedown's window shows it."));
        }
        writeFinding(html, part.findings[at], at, folder);
    }
    if (!part.rows.empty()) {
        writeTable(html, part);
    }
    html.close();
}

void writeBody(HtmlWriter& html, const Run& run, const QString& folder) {
    const Standing standing = standingOf(run.verdict);
    html.open("body");
    html.open("header", {{"class", nameOf(standing)}});
    html.element("h1", markedHtml(standing, sentenceOf(run)));
    html.elementIfAny("p", headlineOf(run).detail);
    html.element("p", captionOf(run), {{"class", "muted"}});
    html.close();
    for (const Section& section : sectionsOf(run)) {
        html.open("section");
        html.element("h2", markedHtml(section.standing, section.title),
                     {{"class", nameOf(section.standing)}});
        for (const QString& words : section.paragraphs) {
            html.element("p", words);
        }
        for (const Part& part : section.parts) {
            writePart(html, part, folder);
        }
        html.close();
    }
    html.close();
}

} // namespace
} // namespace shakedown::report

namespace shakedown {

QByteArray htmlReport(const Run& run, const QString& folder) {
    QByteArray bytes;
    report::HtmlWriter html(&bytes);
    html.open("html", {{"lang", "en"}});
    report::writeHead(html, dotted({report::sentenceOf(run), subjectOf(run)}));
    report::writeBody(html, run, folder);
    html.close();
    return bytes + '\n';
}

} // namespace shakedown
