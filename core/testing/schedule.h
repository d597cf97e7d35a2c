// Decides which batch may start next, by CTest's rules for order, fixtures, locks, processors and
// resources, and by the limit on tests that use the GPU. It runs nothing, and is not thread-safe.
#pragma once

#include "testing/batches.h"
#include "testing/resource_pool.h"

#include <QSet>

#include <list>

namespace shakedown {

/// What is said of the tests that need the fixture which this entry sets up.
QString failedFixtureText(const QString& entry);

class Schedule {
public:
    struct Start {
        std::size_t position = 0;
        QString obstacle;      ///< Why its entries cannot run, or empty.
        Variables environment; ///< Names the resources that it was lent.
        bool followed =
            false; ///< Another entry runs after it, and may need what it leaves running.
    };

    Schedule(const std::vector<Batch>& batches, const SessionSettings& settings);

    /// A batch that may start now. Throws if entries wait for each other.
    std::optional<Start> start();
    void finish(std::size_t position, Status status);

    [[nodiscard]] bool isDone() const { return m_waiting.empty() && m_busy == 0; }

private:
    struct Node {
        QList<std::size_t> after;
        QList<std::size_t> setups;
        int weight = 1; ///< The jobs it takes up.
        bool followed = false;
        ResourcePool::Loan loan;
        std::optional<Status> status;
    };

    [[nodiscard]] const EntryRules& rulesOf(std::size_t position) const {
        return m_batches[position].first().rules;
    }
    [[nodiscard]] bool isReady(std::size_t position) const;
    [[nodiscard]] QString obstacleTo(std::size_t position) const;
    std::optional<Start> tryToStart(std::size_t position);

    const std::vector<Batch>& m_batches;
    const SessionSettings& m_settings;
    std::vector<Node> m_nodes;
    std::list<std::size_t> m_waiting;
    QSet<QString> m_locks;
    std::optional<ResourcePool> m_pool;
    int m_busy = 0;
    int m_onGpu = 0;
};

} // namespace shakedown
