#include "reports/markdown_report.h"

#include "model/text.h"
#include "model/verdict.h"
#include "reports/markdown_text.h"
#include "reports/phrases.h"
#include "reports/quoted_output.h"
#include "reports/sections.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <span>

namespace shakedown::report {
namespace {

constexpr qsizetype longestMessage = 1200;
constexpr qint64 longestOutput = 2000;

/// How much of each part is shown.
struct Room {
    std::size_t open = 0;
    std::size_t folded = 0;
    std::size_t quoted = 0; ///< Findings with their message and output.
};

QString marked(Standing standing, const QString& markdown) {
    constexpr std::array marks{"❌ ", "⚠️ ", "✅ ", ""};
    return marks.at(static_cast<std::size_t>(standing)) + markdown;
}

QString folded(const QString& title, const QString& markdown) {
    return "<details><summary>" + title.toHtmlEscaped() + "</summary>\n\n" + markdown +
           "</details>\n\n";
}

QString findingText(const Finding& finding) {
    const QString title = dotted({codeSpan(finding.name), prose(finding.remark)});
    // Two spaces break the line.
    return paragraph(marked(finding.standing, title) +
                     (finding.facts.isEmpty() ? QString() : "  \n" + prose(finding.facts)));
}

QString quotesOf(const Finding& finding, const QString& folder) {
    const QString message = clipped(finding.message.trimmed(), longestMessage);
    const QString output = tailOf(finding.output, folder, longestOutput).trimmed();
    const QString text = message.isEmpty() ? QString() : codeBlock(message);
    return message.contains(output) ? text : text + folded(tr("Output"), codeBlock(output));
}

QString tableText(const Part& part, std::size_t count) {
    std::vector<std::size_t> shown = part.filledColumns();
    std::erase_if(shown, [&part](std::size_t at) { return part.columns[at].isChart(); });
    QStringList titles;
    QStringList rules;
    for (const std::size_t at : shown) {
        titles << prose(part.columns[at].title);
        rules << (part.columns[at].kind == CellKind::Number ? "--:" : "---");
    }
    QString text = tableRow(titles) + tableRow(rules);
    for (const Row& row : std::span(part.rows).first(count)) {
        QStringList cells;
        for (const std::size_t at : shown) {
            const Cell& cell = row[at];
            const bool isName = part.columns[at].kind == CellKind::Name;
            cells << marked(cell.standing, isName ? codeSpan(cell.text) : prose(cell.text));
        }
        text += tableRow(cells);
    }
    return text + '\n';
}

QString partText(const Part& part, const Room& room, const QString& folder) {
    const std::size_t all = part.findings.size() + part.rows.size();
    const std::size_t count = std::min(all, part.fold.isEmpty() ? room.open : room.folded);
    QString text = part.rows.empty() || count == 0 ? QString() : tableText(part, count);
    for (std::size_t at = 0; at < std::min(count, part.findings.size()); ++at) {
        text += findingText(part.findings[at]);
        text += at < room.quoted ? quotesOf(part.findings[at], folder) : QString();
    }
    text += leftOutText(static_cast<qsizetype>(all), static_cast<qsizetype>(count));
    return part.fold.isEmpty() ? text : folded(part.fold, text);
}

QString pageText(const Run& run, const std::vector<Section>& sections, const Room& room,
                 const QString& folder) {
    QString text = paragraph("## " + marked(standingOf(run.verdict), prose(sentenceOf(run)))) +
                   paragraph(prose(headlineOf(run).detail)) + paragraph(prose(captionOf(run)));
    for (const Section& section : sections) {
        text += paragraph("### " + marked(section.standing, prose(section.title)));
        for (const QString& words : section.paragraphs) {
            text += paragraph(prose(words));
        }
        for (const Part& part : section.parts) {
            text += partText(part, room, folder);
        }
    }
    return text.chopped(1);
}

/// Without what is of no use to the reader of a pull request.
Run forReviewers(Run run) {
    for (Note& note : run.notes) {
        if (note.diagnosis.code == "no-benchmarks" || note.diagnosis.code == "triage-limited") {
            note.diagnosis.remedy.clear();
        }
    }
    std::erase_if(run.buildMetrics, [](const BuildMetric& metric) {
        constexpr double leastShown = 0.0005;
        return metric.unit == "bytes" && std::abs(changeOf(metric).value_or(1)) < leastShown;
    });
    return run;
}

QString withHomeAsTilde(QString text) {
    const QString home = QDir::homePath();
    if (!QDir(home).isRoot()) {
        // Not within another path, but after a switch such as -I.
        text.replace(QRegularExpression(
                         QString(R"((?<![\w.]{2})(?:%1|%2)(?![\w-]|\.\w))")
                             .arg(QRegularExpression::escape(home),
                                  QRegularExpression::escape(QDir::toNativeSeparators(home)))),
                     "~");
    }
    return text;
}

/// Shortens the lists until the text fits, those that are folded most.
QString fitted(const Run& run, const std::vector<Section>& sections, const QString& folder) {
    return fittedToComment([&](qsizetype most) {
        const auto open = static_cast<std::size_t>(most);
        const Room room{open, open / 4, std::min<std::size_t>((open + 8) / 10, 10)};
        return withHomeAsTilde(pageText(run, sections, room, folder));
    });
}

} // namespace
} // namespace shakedown::report

namespace shakedown {

QString markdownReport(const Run& run, const QString& folder) {
    const Run shown = report::forReviewers(run);
    return report::fitted(shown, report::sectionsOf(shown), folder);
}

QString benchmarksMarkdown(const Run& run) {
    const Run shown = report::forReviewers(run);
    return report::fitted(
        shown, report::arranged({report::notesSection(shown), report::performanceSection(shown)}),
        {});
}

} // namespace shakedown
