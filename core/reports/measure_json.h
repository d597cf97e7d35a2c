// The keys of a run's JSON that hold its measurements: benchmarks, accuracy and coverage.
#pragma once

#include "formats/json.h"
#include "model/run.h"

namespace shakedown::report {

Json measuresJson(const Run& run);

} // namespace shakedown::report
