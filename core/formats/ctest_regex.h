// CTest's regular expressions, which are not PCRE: `.` matches a newline, `^` and `$` are the ends
// of the whole output, braces are literal and a backslash only ever quotes the next character.
#pragma once

#include <QRegularExpression>
#include <QStringList>

#include <optional>

namespace shakedown {

/// The first of `patterns` that a test's `output` matches. As in CTest, bytes are compared, and
/// every line ends in one newline, the last too.
std::optional<QString> firstCTestMatch(const QStringList& patterns, QByteArray output);

/// For names and labels, which are matched as they are.
QRegularExpression ctestRegex(const QString& pattern);

} // namespace shakedown
