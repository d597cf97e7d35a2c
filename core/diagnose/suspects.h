// The commits that may be the first bad one, and which of them to try next. History may branch
// and merge.
#pragma once

#include "model/bisection.h"

#include <QBitArray>
#include <QHash>

namespace shakedown {

class Suspects {
public:
    /// Each commit after its parents, and the bad end last. Parents that were not added are good.
    void add(const QString& commit, const QStringList& parents);

    /// A commit that was not added is ignored.
    void mark(const QString& commit, CommitMark mark);

    /// Oldest first, and ending in a bad one.
    [[nodiscard]] QStringList remaining() const;

    /// The one that tells most. Empty if only skipped ones are left before the bad one.
    [[nodiscard]] QString next() const;

private:
    QStringList m_commits;
    QHash<QString, qsizetype> m_positions;
    QList<QBitArray> m_histories; ///< Of each commit: itself and its ancestors.
    QBitArray m_remaining;
    QSet<qsizetype> m_skipped;
};

} // namespace shakedown
