// The work of the Prepare stage: checks the requirements, gets the dependencies and the Python
// environment, and puts them into a revision's settings.
#pragma once

#include "jobs/revision_settings.h"
#include "model/event.h"
#include "process/transcript.h"

namespace shakedown {

/// Throws an Error for a gap that blocks, before anything is fetched.
RevisionSettings provided(RevisionSettings settings, const RunRequest& request,
                          const EventSink& report, const Transcript& log);

} // namespace shakedown
