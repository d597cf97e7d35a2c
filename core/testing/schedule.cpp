#include "testing/schedule.h"

#include "model/error.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown {

Schedule::Schedule(const std::vector<Batch>& batches, const SessionSettings& settings)
    : m_batches(batches), m_settings(settings), m_nodes(batches.size()) {
    if (!settings.resourceFile.isEmpty()) {
        m_pool.emplace(settings.resourceFile);
    }
    QMultiHash<QString, std::size_t> named; // An entry that is waited for is a batch of its own.
    QMultiHash<QString, std::size_t> settingUp;
    QMultiHash<QString, std::size_t> requiring;
    for (std::size_t i = 0; i < batches.size(); ++i) {
        named.insert(batches[i].first().name, i);
        for (const QString& fixture : rulesOf(i).fixturesSetUp) {
            settingUp.insert(fixture, i);
        }
        for (const QString& fixture : rulesOf(i).fixturesRequired) {
            requiring.insert(fixture, i);
        }
    }
    for (std::size_t i = 0; i < batches.size(); ++i) {
        const EntryRules& rules = rulesOf(i);
        Node& node = m_nodes[i];
        for (const QString& fixture : rules.fixturesRequired) {
            node.setups += settingUp.values(fixture);
        }
        node.after = node.setups;
        for (const QString& name : rules.after) {
            node.after += named.values(name);
        }
        for (const QString& fixture : rules.fixturesCleanedUp) {
            node.after += requiring.values(fixture) + settingUp.values(fixture);
        }
        for (const std::size_t earlier : node.after) {
            m_nodes[earlier].followed = true;
        }
        node.weight = rules.serial || batches[i].isBenchmark
                          ? settings.jobs
                          : std::clamp(rules.processors, 1, settings.jobs);
        m_waiting.push_back(i);
    }
}

bool Schedule::isReady(std::size_t position) const {
    const Node& node = m_nodes[position];
    const auto finished = [this](std::size_t other) {
        return m_nodes[other].status.has_value();
    };
    const auto held = [this](const QString& lock) {
        return m_locks.contains(lock);
    };
    return m_busy + node.weight <= m_settings.jobs &&
           (!rulesOf(position).usesGpu || m_onGpu < m_settings.gpuJobs) &&
           std::ranges::all_of(node.after, finished) &&
           std::ranges::none_of(rulesOf(position).locks, held);
}

QString failedFixtureText(const QString& entry) {
    return tr("%1, which sets up its fixture, failed").arg(entry);
}

QString Schedule::obstacleTo(std::size_t position) const {
    for (const std::size_t setup : m_nodes[position].setups) {
        if (m_nodes[setup].status == Status::Failed) {
            return failedFixtureText(m_batches[setup].first().name);
        }
    }
    if (m_pool && !m_pool->couldEverLend(rulesOf(position).resources)) {
        return tr("The resource specification has too little for its RESOURCE_GROUPS");
    }
    return {};
}

std::optional<Schedule::Start> Schedule::tryToStart(std::size_t position) {
    if (!isReady(position)) {
        return std::nullopt;
    }
    Node& node = m_nodes[position];
    const EntryRules& rules = rulesOf(position);
    Start start{.position = position, .obstacle = obstacleTo(position), .followed = node.followed};
    if (m_pool && start.obstacle.isEmpty()) {
        const std::optional<ResourcePool::Loan> loan = m_pool->lend(rules.resources);
        if (!loan) {
            return std::nullopt;
        }
        node.loan = *loan;
        start.environment = m_pool->environmentOf(node.loan, rules.resources.size());
    }
    m_busy += node.weight;
    m_onGpu += rules.usesGpu ? 1 : 0;
    m_locks.unite({rules.locks.begin(), rules.locks.end()});
    return start;
}

std::optional<Schedule::Start> Schedule::start() {
    for (auto next = m_waiting.begin(); next != m_waiting.end() && m_busy < m_settings.jobs;
         ++next) {
        if (std::optional<Start> start = tryToStart(*next)) {
            m_waiting.erase(next);
            return start;
        }
    }
    if (m_busy == 0 && !m_waiting.empty()) {
        throw Error::blocked(
            {.code = "test-cycle",
             .summary = tr("Some tests depend on each other in a circle."),
             .evidence = {tr("%1 can never start").arg(m_batches[m_waiting.front()].first().name)},
             .remedy = tr("Correct their DEPENDS or FIXTURES properties.")});
    }
    return std::nullopt;
}

void Schedule::finish(std::size_t position, Status status) {
    Node& node = m_nodes[position];
    const EntryRules& rules = rulesOf(position);
    node.status = status;
    m_busy -= node.weight;
    m_onGpu -= rules.usesGpu ? 1 : 0;
    for (const QString& lock : rules.locks) {
        m_locks.remove(lock);
    }
    if (m_pool) {
        m_pool->takeBack(node.loan);
    } else if (!rules.writesResourceFile.isEmpty() && status == Status::Passed) {
        m_pool.emplace(rules.writesResourceFile);
    }
}

} // namespace shakedown
