// The files that one CI job keeps for later jobs of the same commit.
#pragma once

#include "jobs/ci/job_site.h"

namespace shakedown {

/// Replaces an earlier artifact of the same name.
StepOutcome uploadArtifact(const CiStep& step, const JobSite& site, const Transcript& log);

/// Throws an Error if no job has kept it, or its path leaves the job's folders.
StepOutcome downloadArtifacts(const CiStep& step, const JobSite& site, const Transcript& log);

} // namespace shakedown
