// What a run's builds cost: their time, and the size of what they made.
#pragma once

#include "jobs/run_builds.h"

namespace shakedown {

/// The time only if the request asks for it: builds that reuse files or a cache do not compare.
std::vector<BuildMetric> buildMetricsOf(const RunBuilds& builds);

} // namespace shakedown
