// The steps that make a checked-out revision ready for its target, shared by a run and by the
// target's form.
#pragma once

#include "jobs/revision_build.h"

namespace shakedown {

/// Configures with the project's switches for the GPU and for tests, and remembers those and its
/// options. Leaves in `gpuSwitches` what was turned on for the GPU.
Status configureForTarget(const Project& project, RevisionBuild& build, Variables& gpuSwitches,
                          const Transcript& log);

/// Every layer of settings for the request's revision but the user's own, without checking it out.
Recipe sharedRecipe(const Project& project, const RunRequest& request, const std::stop_token& stop);

/// Checks the request's revision out and configures it, with `own` in place of the user's saved
/// settings. Returns its options, or throws an Error that says why it does not configure.
std::vector<BuildOption> checkByConfiguring(const RunRequest& request, const Recipe& own,
                                            const std::stop_token& stop);

} // namespace shakedown
