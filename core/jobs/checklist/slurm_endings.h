// What the state of a Slurm job means for its cells, in words.
#pragma once

#include "jobs/checklist/slurm_folder.h"
#include "scheduling/slurm.h"

namespace shakedown::qa {

/// Why a job's cells have no result.
struct SlurmEnding {
    Obstacle obstacle = Obstacle::Lost;
    QString detail;
};

/// With the end of the job's output. `status` is empty if Slurm no longer knows the job.
SlurmEnding endingOf(const SlurmJob& job, const SlurmFolder& folder,
                     const std::optional<slurm::JobStatus>& status);

/// Whether a job that waits has run before: a cluster may requeue one against its wish.
bool wasRequeued(const SlurmJob& job, const SlurmFolder& folder, const slurm::JobStatus& status);

/// `job` as Slurm has it now, while it waits or runs.
SlurmJob updatedBy(SlurmJob job, const slurm::JobStatus& status);

} // namespace shakedown::qa
