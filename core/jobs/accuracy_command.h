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

/// Standard error goes straight to the log, so that warnings do not mix with the numbers.
ProcessEnd runPrintingTo(const QString& path, const Command& command, double timeout,
                         const Transcript& log);

/// Only files that this very command wrote. What it prints in place of a file is kept in `scratch`.
/// Throws a CheckFailure if it fails or writes nothing.
NumberFiles numbersFrom(const RecipeAccuracy& check, const CheckSide& side, const QString& scratch,
                        const Transcript& log);

} // namespace shakedown
