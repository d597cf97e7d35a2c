// Runs a list of entries in parallel.
#pragma once

#include "process/transcript.h"
#include "testing/entry_run.h"

namespace shakedown {

/// Returns when all have finished and nothing that they started is left. `log` gets one line each.
void runEntries(const std::vector<Entry>& entries, int jobs, TestContext context,
                const Transcript& log);

} // namespace shakedown
