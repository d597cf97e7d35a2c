// Runs an accuracy check's command on one build, and finds the numbers that it wrote.
#pragma once

#include "jobs/number_files.h"
#include "jobs/revision_build.h"

namespace shakedown {

/// Ends one check, and not the others.
struct CheckFailure {
    AccuracyFault fault = AccuracyFault::Command;
    QString detail;
};

struct CheckSide {
    const RevisionBuild& build;
    QString title;         ///< Empty for the build under test.
    Variables environment; ///< On top of the build's.
};

/// Only files that this very command wrote. What it prints in place of a file is kept in `scratch`.
/// Throws a CheckFailure if it fails or writes nothing.
NumberFiles numbersFrom(const RecipeAccuracy& check, const CheckSide& side, const QString& scratch,
                        const Transcript& log);

} // namespace shakedown
