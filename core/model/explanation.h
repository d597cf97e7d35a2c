// What Shakedown makes of one file: a log, or a program.
#pragma once

#include "model/cause.h"

#include <algorithm>

namespace shakedown {

struct Explanation {
    QString sentence;
    std::vector<Cause> causes;
    QList<LibraryLine> libraries; ///< Of a program.

    [[nodiscard]] bool foundProblem() const { return !std::ranges::all_of(causes, &Cause::advice); }
};

} // namespace shakedown
