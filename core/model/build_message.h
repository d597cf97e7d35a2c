// An error or warning from CMake, a compiler or a linker.
#pragma once

#include "model/log_span.h"
#include "model/names.h"

namespace shakedown {

enum class Severity { Error, Warning };

constexpr auto namesOf(Severity /*tag*/) {
    return std::array{"error", "warning"};
}

struct BuildMessage {
    Severity severity = Severity::Error;
    QString file; ///< Relative to the source folder if it lies inside; empty if there is none.
    int line = 0;
    QString text;
    LogSpan output; ///< The message with its notes and source excerpt.
};

} // namespace shakedown
