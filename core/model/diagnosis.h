// Something Shakedown has to tell the user: what happened, the evidence and what to do next.
#pragma once

#include "model/command.h"

namespace shakedown {

struct Diagnosis {
    QString code; ///< Stable, for scripts: `unknown-ref`, `build-failed`.
    QString summary;
    QStringList evidence;
    QString remedy;
    Variables defines; ///< CMake defines that carry out the remedy, if any do.
};

} // namespace shakedown
