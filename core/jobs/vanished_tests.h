// Tests that the base ran and this revision does not, with what configuring said differently.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"

namespace shakedown {

/// Advice, whose tests are the base's. Empty if none is gone.
std::optional<Cause> vanishedTests(const Run& base, const Run& head, const RevisionBuild& baseBuild,
                                   const RevisionBuild& headBuild);

} // namespace shakedown
