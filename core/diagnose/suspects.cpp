#include "diagnose/suspects.h"

#include <set>

namespace shakedown {

void Suspects::add(const QString& commit, const QStringList& parents) {
    const qsizetype at = m_commits.size();
    QBitArray history(at + 1);
    history.setBit(at);
    for (const QString& parent : parents) {
        if (const auto known = m_positions.constFind(parent); known != m_positions.cend()) {
            history |= m_histories[*known];
        }
    }
    m_commits << commit;
    m_positions.insert(commit, at);
    m_histories << history;
    m_remaining = history;
}

void Suspects::mark(const QString& commit, CommitMark mark) {
    const qsizetype at = m_positions.value(commit, -1);
    if (at < 0) {
        return;
    }
    if (mark == CommitMark::Skipped) {
        m_skipped << at;
    } else if (mark == CommitMark::Bad) {
        m_remaining &= m_histories[at];
    } else {
        m_remaining ^= m_remaining & m_histories[at];
    }
}

QStringList Suspects::remaining() const {
    QStringList commits;
    for (qsizetype at = 0; at < m_remaining.size(); ++at) {
        if (m_remaining.testBit(at)) {
            commits << m_commits[at];
        }
    }
    return commits;
}

/// A commit's weight is the number of suspects that are left if it is bad, so half of them is
/// best. The neighbours of a commit that does not build seldom do, so those are kept away from.
QString Suspects::next() const {
    const qsizetype total = m_remaining.count(true);
    std::set<qsizetype> avoided{0, total};
    QMap<qsizetype, qsizetype> weights;
    for (qsizetype at = 0; at < m_remaining.size(); ++at) {
        if (m_remaining.testBit(at)) {
            const qsizetype weight = (m_remaining & m_histories[at]).count(true);
            if (m_skipped.contains(at)) {
                avoided.insert(weight);
            } else if (weight < total) {
                weights.insert(at, weight);
            }
        }
    }
    QString best;
    qsizetype widest = -1;
    for (const auto& [at, weight] : weights.asKeyValueRange()) {
        const auto above = avoided.lower_bound(weight);
        const qsizetype room = std::min(*above - weight, weight - *std::prev(above));
        if (room > widest) {
            widest = room;
            best = m_commits[at];
        }
    }
    return best;
}

} // namespace shakedown
