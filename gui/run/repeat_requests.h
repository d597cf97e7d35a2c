// The requests that take up an earlier run again, in whole or in part.
#pragma once

#include "model/run.h"

namespace shakedown {

/// On its one target, with its base.
RunRequest wholeRunAgain(const Run& run);

/// Exact, on the same kind of build as before, but without measuring the base again.
RunRequest testsAgain(const Run& run);
RunRequest failedTestsAgain(const Run& run);
RunRequest oneTestAgain(const Run& run, const TestId& test);

/// On the same kind of build, at the very commit that the run tested.
RunRequest bisectRequestFor(const Run& run, const BisectGoal& goal);

/// What the Set up page checks, and runs once nothing is missing.
RunRequest requestToSetUp(const Run& run);

/// `request` with the limits and repeats of `options`. A longer time limit, say, is set in order to
/// rerun with it.
RunRequest withLimitsOf(const RunRequest& options, RunRequest request);

} // namespace shakedown
