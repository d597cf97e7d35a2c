// Saved rounds of checklists. Use a Rounds on one thread only.
#pragma once

#include "model/round.h"

#include <QSet>

#include <memory>

namespace shakedown {
class Database;
}

namespace shakedown::qa {

/// Holds its screenshots, and the folders of its Slurm jobs.
QString roundFolder(const QString& home, const QString& id);

/// Held while its cells are run or its jobs followed.
QString roundLockPath(const QString& home, const QString& id);

struct RoundSummary {
    QString id;
    QDateTime started;
    QString checklist; ///< Its name.
    RoundRequest request;
    qint64 records = 0; ///< Grows with each, and so tells whether to load it again.
};

class Rounds {
public:
    explicit Rounds(const QString& home);
    ~Rounds();
    Q_DISABLE_COPY_MOVE(Rounds)

    /// With its records, all or nothing.
    void create(const Round& round);

    /// All or nothing. One that the round has already, by its id or an entry's name, is left out.
    /// Returns how many were new.
    qsizetype add(const QString& id, const QList<RoundRecord>& records);

    [[nodiscard]] bool has(const QString& id);

    /// Throws an Error if there is no such round.
    Round load(const QString& id);

    /// The rounds that have the result of this id, the latest started first.
    QStringList holdersOf(const QString& result);

    /// The runs that the results of signed-off rounds name.
    QSet<QString> signedOffRuns();

    /// Of all projects, the latest started first.
    QList<RoundSummary> list();

private:
    std::unique_ptr<Database> m_database;
};

} // namespace shakedown::qa
