// A round's cells as Slurm jobs, one for each entry. The data folder, the project and Shakedown
// itself must be on a file system that the nodes share.
#pragma once

#include "jobs/checklist/rounds.h"

namespace shakedown::qa {

/// For entries that do not say it themselves, by `slurm_partition`, `slurm_gres`,
/// `slurm_constraint`, `slurm_account` or `slurm_time`.
struct SlurmDefaults {
    QString partition;
    QString account;
    QString time;
};

/// Whether sbatch is on the PATH.
bool hasSlurm();

/// Submits `work`, which may be empty, then follows all the round's active jobs, from an earlier
/// start of Shakedown too, and merges each one's bundle. A job that is refused, preempted,
/// cancelled or lost leaves its cells blocked with that Obstacle. Throws Cancelled, which leaves
/// the jobs to Slurm, or an Error if Slurm is not there or another process is running the round.
void runOnSlurm(const QString& round, const QList<EntryWork>& work, const SlurmDefaults& defaults,
                const RoundWatcher& watcher, const std::stop_token& stop);

/// Asks Slurm to end the round's active jobs. runOnSlurm() then records them as cancelled.
void cancelSlurmJobs(const QString& round, const std::stop_token& stop);

/// What a job does on its node, as `shakedown-cli checklist job FOLDER`.
void performSlurmJob(const QString& folder, const RoundWatcher& watcher,
                     const std::stop_token& stop);

} // namespace shakedown::qa
