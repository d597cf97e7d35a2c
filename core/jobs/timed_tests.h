// Tests whose durations are compared as benchmarks are.
#pragma once

#include "jobs/revision_build.h"

namespace shakedown {

constexpr int mostTimedTests = 200;

/// One for each test that the recipe's `timed_tests` match. A glob that matches no entry is tried
/// on their cases, and is noted if it matches none of those. They must not outlive `build`.
std::vector<Measurable> timedTestsOf(const RevisionBuild& build, const Transcript& log);

} // namespace shakedown
