// A known way to fail, told by a line of output. docs/failures.md describes each field.
#pragma once

#include "model/cause.h"

namespace shakedown {

struct Signature {
    QString code;
    QString pattern; ///< Its named groups fill `{name}` in the three texts.
    QString after;   ///< If set, this line or one of the few before it must match.
    QString unless;  ///< If set, the line must not match.
    QString title;
    QString summary;
    QString remedy;
    bool advice = false;
    bool outlivesCase = false; ///< It counts even within a case that its framework passes.
    Fix fix;                   ///< Has no title if there is none.

    bool operator==(const Signature&) const = default;
};

} // namespace shakedown
