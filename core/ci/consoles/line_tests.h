// Questions that are put of nearly every line of a log, and so have to be cheap.
#pragma once

#include <QStringView>

namespace shakedown::consoles {

/// As startsWith, but most lines are turned down without a call.
inline bool leads(QStringView text, QStringView start) {
    return text.size() >= start.size() && text.front() == start.front() && text.startsWith(start);
}

/// Whether `text` is `width` of `mark`.
inline bool isRule(QStringView text, char16_t mark, qsizetype width) {
    return text.size() == width && text.front() == mark && text.count(QChar(mark)) == width;
}

} // namespace shakedown::consoles
