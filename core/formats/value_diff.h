// Shows where an actual value departs from the expected one.
#pragma once

#include <QList>
#include <QString>

namespace shakedown {

struct DiffLine {
    enum class Side { Both, Expected, Actual };

    Side side = Side::Both;
    QString text;
    qsizetype changeBegin = 0; ///< The part that differs from its counterpart, if it has one.
    qsizetype changeEnd = 0;
};

/// By line. A quoted `\n` ends a line too, and so does each comma of a long list.
QList<DiffLine> diffOfValues(const QString& expected, const QString& actual);

} // namespace shakedown
