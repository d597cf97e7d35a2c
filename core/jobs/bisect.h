// Finds the first commit at which a test fails, the build fails or a benchmark is slower. It is a
// run of its own, in Shakedown's workspaces.
#pragma once

#include "model/run.h"

#include <stop_token>

namespace shakedown {

/// `request` has a `bisect` goal, and its `ref` is the bad end. Never throws, as with runJob().
Run bisect(RunRequest request, const EventSink& watcher, const std::stop_token& stop);

/// Goes on where a stored one stopped. Throws an Error, before any event, if it cannot be resumed.
Run resumeBisect(const QString& id, const EventSink& watcher, const std::stop_token& stop);

} // namespace shakedown
