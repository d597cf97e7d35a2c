// The main job: check out, build, smoke-test and test a revision, and compare it with a base if the
// request names one.
#pragma once

#include "model/run.h"

namespace shakedown {

/// Blocks until the run is over and stored. `watcher` gets every event in order, on any thread, and
/// always ends with RunFinished: an error is part of the result, not an exception.
Run runJob(const RunRequest& request, const EventSink& watcher, const std::stop_token& stop);

} // namespace shakedown
