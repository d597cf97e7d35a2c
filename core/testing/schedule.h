// Decides which entry may start next, by CTest's rules for order, fixtures, locks and processors.
// It runs nothing, and is not thread-safe.
#pragma once

#include "model/status.h"
#include "testing/entry.h"

#include <QSet>

#include <list>
#include <vector>

namespace shakedown {

class Schedule {
public:
    Schedule(const std::vector<Entry>& entries, int jobs);

    /// The position of an entry that may start now. Throws if entries wait for each other.
    std::optional<std::size_t> start();
    void finish(std::size_t position, Status status);

    [[nodiscard]] bool isDone() const { return m_waiting.empty() && m_busy == 0; }

    /// The name of a failed entry that sets up a fixture which this one requires, or empty.
    [[nodiscard]] QString failedSetupOf(std::size_t position) const;

    /// Whether another entry runs after this one, and so may need what it leaves running.
    [[nodiscard]] bool hasFollowers(std::size_t position) const {
        return m_nodes[position].followed;
    }

private:
    struct Node {
        QList<std::size_t> after;
        QList<std::size_t> setups;
        int weight = 1; ///< The jobs it takes up.
        bool followed = false;
        std::optional<Status> status;
    };

    [[nodiscard]] bool mayStart(std::size_t position) const;

    const std::vector<Entry>& m_entries;
    std::vector<Node> m_nodes;
    std::list<std::size_t> m_waiting;
    QSet<QString> m_locks;
    int m_jobs;
    int m_busy = 0;
};

} // namespace shakedown
