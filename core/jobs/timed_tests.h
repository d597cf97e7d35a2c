// Tests whose durations are compared as benchmarks are.
#pragma once

#include "jobs/revision_build.h"

namespace shakedown {

/// One for each test that the recipe's `timed_tests` match.
std::vector<Measurable> timedTestsOf(const RevisionBuild& build, const Transcript& log);

} // namespace shakedown
