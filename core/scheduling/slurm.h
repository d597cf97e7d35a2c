// Slurm, through its own programs. A job is known by its name, which its submitter makes unique:
// Slurm gives a number out again, and may take a job without ever telling its number.
#pragma once

#include "model/command.h"

#include <QHash>

#include <stop_token>

namespace shakedown::slurm {

/// Whether sbatch is on the PATH.
bool isInstalled();

struct Submission {
    QString name;
    QString comment;
    Variables options; ///< sbatch's own, such as `partition`. An empty one is left out.
    Command command;   ///< It has Shakedown's environment under its own.
    QString output;    ///< The whole path of the file for all that it prints.
    QString script;    ///< A file for the batch script, which is the same for every job.
};

struct Receipt {
    enum class Answer {
        Accepted,
        Refused,
        Full, ///< Refused because the user has too many jobs.
        None, ///< The controller did not answer, and may have the job all the same.
    };

    Answer answer = Answer::None;
    QString number;
    QString words; ///< What sbatch said against it.
};

/// Asks that the job never be requeued, which would hide a preemption.
Receipt submit(const Submission& job, const std::stop_token& stop);

enum class Phase {
    Waiting,
    Running, ///< Or in any other state that is not the last.
    Completed,
    Failed,
    Cancelled,
    Preempted,
    TimedOut,
    NodeFailed,
    OutOfMemory,
};

struct JobStatus {
    QString number;
    Phase phase = Phase::Waiting;
    QString state;  ///< As Slurm spells it.
    QString nodes;  ///< Empty until it has started.
    QString reason; ///< Slurm's code, if it gives one.

    [[nodiscard]] bool hasEnded() const { return phase > Phase::Running; }
};

using JobsByName = QHash<QString, JobStatus>;

struct Queue {
    JobsByName jobs;
    QString silence; ///< If not empty, why there is no answer. Then `jobs` says nothing.
};

/// All the user's jobs that the controller still knows, in one call.
Queue queue(const std::stop_token& stop);

/// What accounting has on jobs of these numbers. Empty on a cluster without it.
JobsByName accounted(const QStringList& numbers, const std::stop_token& stop);

/// Throws an Error if Slurm does not take the request.
void cancel(const QStringList& numbers, const std::stop_token& stop);

/// How Slurm says, in a job's output, that it ended that job. Empty if it does not.
std::optional<Phase> endNotedIn(const QString& output, const QString& number);

/// Whether a job that waits for this reason does so until somebody changes it or the cluster.
bool needsIntervention(const QString& reason);

} // namespace shakedown::slurm
