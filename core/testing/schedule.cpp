#include "testing/schedule.h"

#include "model/error.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown {

Schedule::Schedule(const std::vector<Entry>& entries, int jobs)
    : m_entries(entries), m_nodes(entries.size()), m_jobs(jobs) {
    QMultiHash<QString, std::size_t> named;
    QMultiHash<QString, std::size_t> settingUp;
    QMultiHash<QString, std::size_t> requiring;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        named.insert(entries[i].name, i);
        for (const QString& fixture : entries[i].fixturesSetUp) {
            settingUp.insert(fixture, i);
        }
        for (const QString& fixture : entries[i].fixturesRequired) {
            requiring.insert(fixture, i);
        }
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[i];
        Node& node = m_nodes[i];
        for (const QString& fixture : entry.fixturesRequired) {
            node.setups += settingUp.values(fixture);
        }
        node.after = node.setups;
        for (const QString& name : entry.after) {
            node.after += named.values(name);
        }
        for (const QString& fixture : entry.fixturesCleanedUp) {
            node.after += requiring.values(fixture) + settingUp.values(fixture);
        }
        for (const std::size_t earlier : node.after) {
            m_nodes[earlier].followed = true;
        }
        node.weight = entry.serial ? jobs : std::clamp(entry.processors, 1, jobs);
        m_waiting.push_back(i);
    }
}

bool Schedule::mayStart(std::size_t position) const {
    const Node& node = m_nodes[position];
    const auto finished = [this](std::size_t other) {
        return m_nodes[other].status.has_value();
    };
    const auto held = [this](const QString& lock) {
        return m_locks.contains(lock);
    };
    return m_busy + node.weight <= m_jobs && std::ranges::all_of(node.after, finished) &&
           std::ranges::none_of(m_entries[position].locks, held);
}

std::optional<std::size_t> Schedule::start() {
    const auto next = std::ranges::find_if(
        m_waiting, [this](std::size_t position) { return mayStart(position); });
    if (next == m_waiting.end()) {
        if (m_busy == 0 && !m_waiting.empty()) {
            throw Error::blocked(
                {.code = "test-cycle",
                 .summary = tr("Some tests depend on each other in a circle."),
                 .evidence = {tr("%1 can never start").arg(m_entries[m_waiting.front()].name)},
                 .remedy = tr("Correct their DEPENDS or FIXTURES properties.")});
        }
        return std::nullopt;
    }
    const std::size_t position = *next;
    m_waiting.erase(next);
    m_busy += m_nodes[position].weight;
    m_locks.unite({m_entries[position].locks.begin(), m_entries[position].locks.end()});
    return position;
}

void Schedule::finish(std::size_t position, Status status) {
    m_nodes[position].status = status;
    m_busy -= m_nodes[position].weight;
    for (const QString& lock : m_entries[position].locks) {
        m_locks.remove(lock);
    }
}

QString Schedule::failedSetupOf(std::size_t position) const {
    for (const std::size_t setup : m_nodes[position].setups) {
        if (m_nodes[setup].status == Status::Failed) {
            return m_entries[setup].name;
        }
    }
    return {};
}

} // namespace shakedown
