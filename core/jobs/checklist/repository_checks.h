// The checks that are runs of the repository: its tests, a comparison, its accuracy checks.
#pragma once

#include "model/round.h"
#include "model/run.h"

namespace shakedown::qa {

/// Exact, and on the very commits that the round began with.
RunRequest requestFor(const Check& check, const Round& round, const MatrixEntry& entry,
                      const Target& device, const std::stop_token& stop);

/// The status, obstacle, detail and run of the cell. Only what a run proved is a pass.
CellResult resultOf(const Check& check, const Run& run, const Release& release, bool onGpu);

} // namespace shakedown::qa
