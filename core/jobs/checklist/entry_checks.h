// Runs the automatic checks of one matrix entry: those in its environment as one run, and then each
// that builds the repository as a run of its own.
#pragma once

#include "jobs/checklist/rounds.h"
#include "jobs/checklist/workplace.h"

namespace shakedown::qa {

struct EntryListener {
    /// Gets all of a result but its id and time.
    std::function<void(CellResult)> record;
    /// With the check and the run, either of which may be empty, and what is being done.
    std::function<void(const QString&, const QString&, const QString&)> active;
};

/// Each check gets a result, unless this throws Cancelled.
void runEntry(const Round& round, const EntryWork& work, const Workplace& workplace,
              const EntryListener& listener, const std::stop_token& stop);

} // namespace shakedown::qa
