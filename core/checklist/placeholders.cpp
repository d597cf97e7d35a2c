#include "checklist/placeholders.h"

#include "model/error.h"
#include "model/text.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

const QRegularExpression& entryPlaceholder() {
    static const QRegularExpression form(
        R"(\$\{(python|source|origin|version|device\.index|matrix\.[^{}]*)\})");
    return form;
}

QString placeholderValue(const QString& name, const Variables& values) {
    if (!values.contains(name)) {
        throw Error::input({.code = "bad-checklist",
                            .summary = tr("${%1} has no value for this entry.").arg(name),
                            .remedy = tr("Give it one, or keep the check from this entry.")});
    }
    return values[name];
}

/// The quote that is open at the end of `text`, or null.
QChar openQuoteAfter(QStringView text, Shell shell) {
    const bool posix = shell == Shell::Bash;
    QChar open;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar next = text[at];
        if (posix && next == '\\' && open != '\'') {
            ++at;
        } else if (posix && next == '#' && open.isNull() && (at == 0 || text[at - 1].isSpace())) {
            at = std::max(at, text.indexOf('\n', at));
        } else if (next == open) {
            open = {};
        } else if (open.isNull() && (next == '"' || (posix && next == '\''))) {
            open = next;
        }
    }
    return open;
}

QString variableReference(const QString& variable, QChar quote, Shell shell) {
    const QString bare = shell == Shell::Bash ? "${" + variable + "}" : "%" + variable + "%";
    if (quote == '"') {
        return bare;
    }
    return quote.isNull() ? '"' + bare + '"' : "'\"" + bare + "\"'";
}

} // namespace

QString withPlaceholders(const QString& text, const Variables& values) {
    return substituted(text, entryPlaceholder(), [&values](const QRegularExpressionMatch& match) {
        return placeholderValue(match.captured(1), values);
    });
}

FilledLine filledLine(const QString& line, const Variables& values, Shell shell) {
    static const QRegularExpression endsCmdQuotes("[\"\r\n]");
    const auto quoteAt = [shell](const QString& text, const QRegularExpressionMatch& match) {
        return openQuoteAfter(QStringView(text).left(match.capturedStart()), shell);
    };
    const QString whole = substituted(line, entryPlaceholder(), [&](const auto& match) {
        const bool isCode =
            match.captured(1) == "matrix.installation" && quoteAt(line, match).isNull();
        return isCode ? placeholderValue(match.captured(1), values) : match.captured();
    });
    FilledLine filled;
    filled.line = substituted(whole, entryPlaceholder(), [&](const auto& match) {
        const QString value = placeholderValue(match.captured(1), values);
        if (shell == Shell::Cmd && value.contains(endsCmdQuotes)) {
            throw Error::input({.code = "bad-entry",
                                .summary = tr("%1 has a quote or a line break, which cmd.exe "
                                              "would read as code.")
                                               .arg(match.captured())});
        }
        const QString variable = "SHAKEDOWN_VALUE_" + QString::number(filled.variables.size() + 1);
        filled.variables.insert(variable, value);
        return variableReference(variable, quoteAt(whole, match), shell);
    });
    return filled;
}

} // namespace shakedown::qa
