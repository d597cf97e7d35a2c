// Runs a list of entries in parallel.
#pragma once

#include "process/transcript.h"
#include "testing/batches.h"
#include "testing/test_program.h"

namespace shakedown {

/// Returns when all have finished and nothing that they started is left. `log` gets one line each,
/// and `history` what was seen of those that ran, even if the run is cancelled.
void runEntries(const std::vector<Entry>& entries, const SessionSettings& settings,
                TestContext context, const Transcript& log, TestHistory& history);

} // namespace shakedown
