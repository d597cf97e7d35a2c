#include "jobs/coverage_stage.h"

namespace shakedown {

Status runCoverage(RunBuilds&, const Run&, const EventSink&, const Transcript&) {
    return Status::Skipped;
} // SKELETON

} // namespace shakedown
