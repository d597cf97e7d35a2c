// Any text as GitHub's Markdown that shows that text and does nothing else. GitHub finds mentions,
// issue numbers and emoji after it has undone escapes, so only code is safe from them.
#pragma once

#include <QString>

#include <functional>

namespace shakedown::report {

/// One line of inline code, clipped.
QString codeSpan(const QString& text);

/// One line, clipped, in which each word that could mean something to GitHub is code.
QString prose(const QString& text);

/// A fenced block, with long lines clipped.
QString codeBlock(const QString& text);

/// With the empty line that ends it. Nothing for no `markdown`.
QString paragraph(const QString& markdown);

/// The paragraph that ends a list which was cut short. Nothing if it was not.
QString leftOutText(qsizetype all, qsizetype shown);

/// The longest `page` that fits a comment on a pull request. It is given the most items of a list.
QString fittedToComment(const std::function<QString(qsizetype)>& page);

/// A row of a table, from cells that are Markdown already.
QString tableRow(QStringList cells);

} // namespace shakedown::report
