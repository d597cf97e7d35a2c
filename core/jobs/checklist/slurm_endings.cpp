#include "jobs/checklist/slurm_endings.h"

#include "model/text.h"
#include "process/line_reader.h"

namespace shakedown::qa {
namespace {

QString endOfOutput(const SlurmFolder& folder) {
    return QFile::exists(folder.output()) ? tailOf(folder.output(), 0, 4000).trimmed() : QString();
}

SlurmEnding endingBy(slurm::Phase phase, const QString& job) {
    using enum slurm::Phase;
    switch (phase) {
    case Preempted:
    case Waiting:
        return {Obstacle::Preempted, tr("%1 was preempted.").arg(job)};
    case Cancelled:
        return {Obstacle::Cancelled, tr("%1 was cancelled.").arg(job)};
    case TimedOut:
        return {Obstacle::Cancelled,
                tr("%1 reached its time limit, which slurm_time sets.").arg(job)};
    case NodeFailed:
        return {Obstacle::Lost, tr("%1 was lost when its node failed.").arg(job)};
    case OutOfMemory:
        return {Obstacle::Lost, tr("%1 ran out of memory, which slurm_memory sets.").arg(job)};
    case Running:
    case Completed:
    case Failed:
        break;
    }
    return {Obstacle::Lost, tr("%1 ended with no result for this check.").arg(job)};
}

/// Slurm's own word counts first, if it says why the job ended. `noted` is from the job's output.
std::optional<slurm::Phase> lastPhaseOf(const std::optional<slurm::JobStatus>& status,
                                        std::optional<slurm::Phase> noted,
                                        const SlurmFolder& folder) {
    if (status && status->phase > slurm::Phase::Failed) {
        return status->phase;
    }
    if (noted) {
        return noted;
    }
    if (folder.wasCancelled()) {
        return slurm::Phase::Cancelled;
    }
    if (status) {
        return status->phase;
    }
    return std::nullopt;
}

} // namespace

SlurmEnding endingOf(const SlurmJob& job, const SlurmFolder& folder,
                     const std::optional<slurm::JobStatus>& status) {
    using enum slurm::Phase;
    const QString number = status ? status->number : job.number;
    const QString name = tr("Slurm job %1").arg(number).trimmed();
    const QString output = endOfOutput(folder);
    const std::optional<slurm::Phase> phase =
        lastPhaseOf(status, slurm::endNotedIn(output, number), folder);

    SlurmEnding ending{Obstacle::Lost,
                       tr("%1 left no result, and Slurm has no trace of it.").arg(name)};
    if (phase == Failed && status && status->nodes.isEmpty()) {
        ending = {Obstacle::Refused, tr("%1 could not start: %2").arg(name, status->reason)};
    } else if (phase == Failed && !QFile::exists(folder.output())) {
        ending.detail = tr("%1 could not write to %2. The nodes must share that folder.")
                            .arg(name, folder.path());
    } else if (phase) {
        ending = endingBy(*phase, name);
    } else if (number.isEmpty() && !job.detail.isEmpty()) {
        ending = {Obstacle::Refused, job.detail};
    } else if (number.isEmpty() && !folder.wasStarted()) {
        ending.detail = tr("Shakedown stopped before Slurm had taken the job.");
    }
    if (!output.isEmpty()) {
        ending.detail += '\n' + output.section('\n', -8);
    }
    return ending;
}

bool wasRequeued(const SlurmJob& job, const SlurmFolder& folder, const slurm::JobStatus& status) {
    return status.phase == slurm::Phase::Waiting && folder.wasStarted() &&
           (job.state == JobState::Running ||
            slurm::endNotedIn(endOfOutput(folder), status.number));
}

SlurmJob updatedBy(SlurmJob job, const slurm::JobStatus& status) {
    job.number = status.number;
    if (status.phase != slurm::Phase::Waiting) {
        job.state = JobState::Running;
        job.detail =
            status.state == "SUSPENDED" ? tr("Suspended on %1").arg(status.nodes) : status.nodes;
    } else {
        job.state = JobState::Queued;
        job.detail = slurm::needsIntervention(status.reason)
                         ? tr("It will not start as things are: %1").arg(status.reason)
                         : status.reason;
    }
    return job;
}

} // namespace shakedown::qa
