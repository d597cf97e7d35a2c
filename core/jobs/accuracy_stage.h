// Runs the recipe's accuracy checks.
#pragma once

#include "jobs/run_builds.h"
#include "model/run.h"

namespace shakedown {

/// Reports an AccuracyResult for each model. What cannot be run or read is a failed result.
Status runAccuracy(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log);

} // namespace shakedown
