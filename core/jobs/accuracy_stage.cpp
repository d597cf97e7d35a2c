#include "jobs/accuracy_stage.h"

namespace shakedown {

Status runAccuracy(RunBuilds&, const Run&, const EventSink&, const Transcript&) {
    return Status::Skipped;
} // SKELETON

} // namespace shakedown
