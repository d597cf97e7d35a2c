// Waiting for the user to save a file, in order to run again.
#pragma once

#include "model/run.h"

namespace shakedown {

/// Throws an Error unless the request is for a folder's working copy.
void requireWatchable(const RunRequest& request);

/// Returns once the working copy differs from `tested`, or else from what it is now. Files that git
/// ignores do not count. Throws Cancelled.
void waitForChange(const RunRequest& request, const std::optional<Revision>& tested,
                   const std::stop_token& stop);

} // namespace shakedown
