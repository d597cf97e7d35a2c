// The version of a Python or conda package: whether it is the expected one, and when it was built.
#pragma once

#include <QDate>
#include <QString>

namespace shakedown::qa {

/// As `==` in PEP 440: 2.4 is 2.4.0, and a local part counts only if `expected` has one. Versions
/// of another form must be the same text.
bool isExpectedVersion(const QString& installed, const QString& expected);

/// That of `2.14.0.dev20261228`, `1.3+g4be21c9.d20261228` or `2026.12.28`. Null if it has none.
QDate dateInVersion(const QString& version);

} // namespace shakedown::qa
