#include "reports/markdown_text.h"

#include "model/text.h"
#include "reports/markdown_report.h"
#include "reports/quoted_output.h"

#include <QRegularExpression>

namespace shakedown::report {
namespace {

// GitHub's parser counts only to 80 backticks in a span and to 255 in a fence. Text within these
// limits never needs as many.
constexpr qsizetype longestSpan = 300;
constexpr qsizetype longestLine = 240;

constexpr qsizetype longestProse = 1500;

const QRegularExpression& lineEnd() {
    static const QRegularExpression pattern("\r\n?|\n");
    return pattern;
}

} // namespace

QString codeSpan(const QString& text) {
    QString code = printable(clipped(text, longestSpan)).replace(lineEnd(), "↵");
    if (code.trimmed().isEmpty()) {
        return {};
    }
    QString ticks = "`";
    while (code.contains('`') && code.contains(QRegularExpression("(?<!`)" + ticks + "(?!`)"))) {
        ticks += '`';
    }
    if (code.contains('`') || code.startsWith(' ')) {
        code = " " + code + " ";
    }
    return ticks + code + ticks;
}

QString prose(const QString& text) {
    static const QRegularExpression word("[^ “”]*[^ “”.,;]");
    static const QRegularExpression active(R"([\\`*_~<>|&#@$]|:.*:|://|www\b|gh-\d)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression blockMarker(R"(^(\d+)([.)])(?= |$)|^([-+=:])(?=[-=: ]|$))");
    const QString line = printable(clipped(text, longestProse)).simplified();
    return substituted(line, word,
                       [](const QRegularExpressionMatch& match) {
                           QString one = match.captured();
                           return one.contains(active) ? codeSpan(one) : one.replace("[", "\\[");
                       })
        .replace(blockMarker, R"(\1\\2\3)");
}

QString codeBlock(const QString& text) {
    QString body;
    for (const QString& line : printable(text).split(lineEnd())) {
        body += printable(clipped(line, longestLine)) + '\n';
    }
    QString fence = "```";
    while (body.contains(fence)) {
        fence += '`';
    }
    return fence + "text\n" + body + fence + "\n\n";
}

QString paragraph(const QString& markdown) {
    return markdown.isEmpty() ? markdown : markdown + "\n\n";
}

QString leftOutText(qsizetype all, qsizetype shown) {
    if (all <= shown) {
        return {};
    }
    return paragraph(counted(all - shown, "1 more is not shown. The HTML report lists all.",
                             "%1 more are not shown. The HTML report lists all."));
}

QString fittedToComment(const std::function<QString(qsizetype)>& page) {
    for (qsizetype most = 400;; most = most * 2 / 3) {
        QString text = page(most);
        if (most == 0 || text.toUtf8().size() <= mostMarkdownBytes) {
            return text;
        }
    }
}

QString tableRow(QStringList cells) {
    // A pipe ends a cell even within code.
    return "| " + cells.replaceInStrings("|", "\\|").join(" | ") + " |\n";
}

} // namespace shakedown::report
