// Starting a round of a checklist, and running its cells on this machine.
#pragma once

#include "model/round_grid.h"
#include "process/lock.h"

#include <functional>
#include <stop_token>

namespace shakedown::qa {

/// Reads the checklist, runs its matrix's generator if it has one, resolves the release, and stores
/// a round with no result yet. Throws an Error, and stores nothing, if any of that fails.
Round startRound(const RoundRequest& request, const std::stop_token& stop);

/// Which automatic checks of one entry to run. An empty entry stands for those that are done once.
struct EntryWork {
    QString entry;
    QStringList checks;

    bool operator==(const EntryWork&) const = default;
};

/// For the cells that `wanted` accepts, given their line and column. A check in an entry's
/// environment takes all the others in it along, as that is made anew. An imported entry has none.
QList<EntryWork> workFor(const Round& round,
                         const std::function<bool(const GridLine&, qsizetype)>& wanted);

/// For every cell that is pending, failed or blocked, and in no Slurm job.
QList<EntryWork> openWork(const Round& round);

struct Activity {
    QString entry;
    QString check;   ///< Empty while the entry's environment is made.
    QString run;     ///< Under way.
    QString text;    ///< What it is doing.
    qint64 done = 0; ///< Cells, or on Slurm jobs.
    qint64 total = 0;

    bool operator==(const Activity&) const = default;
};

/// Both may be called on any thread, one call at a time.
struct RoundWatcher {
    std::function<void(const RoundRecord&)> recorded = [](const RoundRecord&) {
    };
    std::function<void(const Activity&)> active = [](const Activity&) {
    };
};

/// Throws an Error if the round's cells are being run or followed already.
std::unique_ptr<Lock> lockRound(const QString& round);

/// Stores each result as it comes. Throws Cancelled, which leaves the unfinished cells as they
/// were, or an Error if another process is running the round or it cannot be stored.
void runHere(const QString& id, const QList<EntryWork>& work, const RoundWatcher& watcher,
             const std::stop_token& stop);

/// This data folder and machine, with no device.
Machine thisMachine();

} // namespace shakedown::qa
