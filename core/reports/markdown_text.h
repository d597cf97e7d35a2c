// Any text as GitHub's Markdown that shows that text and does nothing else. GitHub finds mentions,
// issue numbers and emoji after it has undone escapes, so only code is safe from them.
#pragma once

#include <QString>

namespace shakedown::report {

/// One line of inline code, clipped.
QString codeSpan(const QString& text);

/// One line, clipped, in which each word that could mean something to GitHub is code.
QString prose(const QString& text);

/// A fenced block, with long lines clipped.
QString codeBlock(const QString& text);

/// A row of a table, from cells that are Markdown already.
QString tableRow(QStringList cells);

} // namespace shakedown::report
