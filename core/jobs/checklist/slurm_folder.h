// The folder of one Slurm job, which is all that its submitter and its node share. The job has a
// data folder of its own in it, so that no SQLite file is open on two machines.
#pragma once

#include "jobs/checklist/rounds.h"

namespace shakedown::qa {

class SlurmFolder {
public:
    enum class Outcome {
        None,
        Unfinished, ///< A bundle of a job that was told to stop, or has yet to clear up.
        Finished,   ///< A bundle, and the job does nothing more.
    };

    explicit SlurmFolder(QString path) : m_path(std::move(path)) {}
    SlurmFolder(const QString& round, const SlurmJob& job);

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] QString home() const { return m_path + "/home"; }
    [[nodiscard]] QString script() const { return m_path + "/job.sh"; }
    [[nodiscard]] QString output() const { return m_path + "/output.log"; }
    [[nodiscard]] QString bundle(Outcome outcome) const;

    /// On the submitter, before there is a job.
    void prepare(const Round& round, const EntryWork& work) const;

    /// On the node, once only.
    void perform(const RoundWatcher& watcher, const std::stop_token& stop) const;

    [[nodiscard]] bool wasStarted() const;
    [[nodiscard]] Outcome outcome() const;
    /// Those that have a result in the bundle.
    [[nodiscard]] QStringList checksDone() const;

    /// Slurm leaves no trace of a job that was cancelled while it waited.
    void noteCancelled() const;
    [[nodiscard]] bool wasCancelled() const;

    /// Leaves the output, and if asked the bundle.
    void clear(bool keepBundle) const;

private:
    QString m_path;
};

} // namespace shakedown::qa
