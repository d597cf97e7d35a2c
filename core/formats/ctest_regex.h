// CTest's regular expressions, which are not PCRE: `.` matches a newline, `^` and `$` are the ends
// of the whole output, braces are literal and a backslash only ever quotes the next character.
#pragma once

#include <QRegularExpression>

namespace shakedown {

QRegularExpression ctestRegex(const QString& pattern);

} // namespace shakedown
