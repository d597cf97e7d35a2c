// What a round records of its Slurm jobs. Each record is stored before the watcher hears of it.
#pragma once

#include "jobs/checklist/slurm_endings.h"
#include "store/rounds.h"

#include <QSet>

namespace shakedown::qa {

class SlurmLedger {
public:
    /// A job that Slurm is done with, and what to say of the cells that its bundle does not have.
    struct Ended {
        SlurmJob job;
        SlurmEnding ending;
    };

    SlurmLedger(const QString& round, RoundWatcher watcher);

    /// As it was at the start.
    [[nodiscard]] const Round& round() const { return m_round; }
    /// Those that have not ended, by folder.
    [[nodiscard]] const QMap<QString, SlurmJob>& jobs() const { return m_jobs; }

    /// Records the new states of jobs that have not ended.
    void note(const QList<SlurmJob>& jobs);

    /// For work that never had a job.
    void block(const QList<EntryWork>& work, const SlurmEnding& why);

    /// Ends a job and leaves its cells as they were.
    void withdraw(SlurmJob job);

    /// Merges their bundles, blocks their other cells, and clears their folders. Done twice, as
    /// after a crash, it adds no result twice.
    void settle(const QList<Ended>& ended, const std::stop_token& stop);

private:
    struct Settled {
        SlurmJob job;
        QList<RoundRecord> blocks;
        bool keepsBundle = false;
    };

    [[nodiscard]] Settled merged(const Ended& ended, const std::stop_token& stop) const;
    [[nodiscard]] QList<RoundRecord> blocksOf(const EntryWork& work, const SlurmEnding& why) const;
    void close(const QList<Settled>& settled);
    void store(const QList<RoundRecord>& records);
    void tellOfMerged();

    Rounds m_rounds;
    Round m_round;
    RoundWatcher m_watcher;
    Machine m_machine;
    QMap<QString, SlurmJob> m_jobs;
    QSet<QString> m_knownResults;
};

} // namespace shakedown::qa
