// Measures which lines the tests run.
#pragma once

#include "jobs/run_builds.h"
#include "model/run.h"

namespace shakedown {

/// Reports the Coverage. Throws an Error if the head's cannot be measured, or, after reporting it,
/// if only a part can.
Status runCoverage(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log);

} // namespace shakedown
