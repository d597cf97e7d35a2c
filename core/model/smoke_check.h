// One quick check that the chosen hardware works: built in, or a command from the recipe.
#pragma once

#include "model/log_span.h"
#include "model/status.h"

namespace shakedown {

struct SmokeCheck {
    QString name;
    Status status = Status::Failed;
    QString detail;
    double seconds = 0;
    LogSpan output;
    std::optional<double> value; ///< Of a check that measures.
    QString unit;
};

} // namespace shakedown
