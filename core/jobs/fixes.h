// Carries out a Fix: in the user's own settings for the project, never in the repository.
#pragma once

#include "jobs/project.h"
#include "model/run.h"

namespace shakedown {

/// The part of `own` for this target, made if need be. `shared` are the layers under it.
TargetSettings& ownSettingsFor(Recipe& own, const Recipe& shared, const QString& target);

/// Saves what the fix keeps, and returns `request` with what it changes for one run. Throws an
/// Error, and saves nothing, if the settings cannot be written.
RunRequest applyFix(const Project& project, const Recipe& shared, RunRequest request,
                    const Fix& fix);

} // namespace shakedown
