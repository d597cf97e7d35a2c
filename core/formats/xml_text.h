// Text that XML can hold.
#pragma once

#include <QRegularExpression>

namespace shakedown {

/// XML 1.0 forbids most control characters, even as references, but test output has them.
inline QString xmlText(QString text) {
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return text.replace(forbidden, QChar(QChar::ReplacementCharacter));
}

} // namespace shakedown
