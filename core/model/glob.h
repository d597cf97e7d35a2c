// The pattern of a test filter: `*` is any text, `?` any character, and the rest is literal.
#pragma once

#include <QRegularExpression>

namespace shakedown {

/// Matches whole names. Unlike a file glob, `*` crosses slashes and brackets are literal, as both
/// are common in test names.
inline QRegularExpression globRegex(const QString& glob) {
    QString pattern = QRegularExpression::escape(glob);
    pattern.replace("\\*", ".*").replace("\\?", ".");
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
}

} // namespace shakedown
