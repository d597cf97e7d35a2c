#include "testing/batches.h"

#include "testing/benchmark_entries.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

#include <QRandomGenerator>
#include <QSet>

#include <algorithm>
#include <numeric>

namespace shakedown {
namespace {

/// Only the exit code and one case decide its verdict, and no other entry waits for it.
bool mayShare(const Entry& entry, const QSet<QString>& awaited) {
    // gtest_discover_tests gives this to every case.
    static const QStringList discoveredSkip(R"(\[  SKIPPED \])");
    const EntryRules& rules = entry.rules;
    return !entry.decided && !rules.disabled && !entry.findCommandAgain &&
           entry.cases.only.isEmpty() && rules.failPatterns.isEmpty() &&
           rules.timeoutPatterns.isEmpty() && rules.skipCode != 0 &&
           (rules.skipPatterns.isEmpty() || rules.skipPatterns == discoveredSkip) &&
           rules.requiredFiles.isEmpty() && rules.fixturesSetUp.isEmpty() &&
           rules.fixturesCleanedUp.isEmpty() && !awaited.contains(entry.name);
}

class Groups {
public:
    explicit Groups(const TestHistory& history) : m_history(history) {}

    void addAlone(const Entry& entry, bool isBenchmark) {
        const PastEntry past = m_history.value(entry.name);
        m_all.push_back({.entries = {&entry},
                         .seconds = past.seconds,
                         .failedLastTime = past.status == Status::Failed,
                         .isBenchmark = isBenchmark});
    }

    void addShared(const Entry& entry, Adapter::OneCase one) {
        const PastEntry past = m_history.value(entry.name);
        const bool failed = past.status == Status::Failed;
        const Command& command = entry.command;
        const std::size_t key =
            qHashMulti(qHashRange(command.environment.begin(), command.environment.end()),
                       command.program, command.directory, one.otherArguments, entry.rules.after);
        const auto fits = [&](std::size_t position) {
            const Batch& group = m_all[position];
            const Command& theirs = group.first().command;
            return group.failedLastTime == failed && group.otherArguments == one.otherArguments &&
                   group.first().rules == entry.rules &&
                   std::tie(theirs.program, theirs.directory, theirs.environment, theirs.unset,
                            theirs.launcher) == std::tie(command.program, command.directory,
                                                         command.environment, command.unset,
                                                         command.launcher);
        };
        QList<std::size_t>& similar = m_byKey[key];
        const auto found = std::ranges::find_if(std::as_const(similar), fits);
        const std::size_t position = found == similar.cend() ? m_all.size() : *found;
        if (position == m_all.size()) {
            similar << position;
            m_all.push_back({.otherArguments = one.otherArguments, .failedLastTime = failed});
        }
        m_all[position].entries.push_back(&entry);
        m_all[position].cases << std::move(one.name);
        m_all[position].seconds += past.seconds;
    }

    [[nodiscard]] const std::vector<Batch>& all() const { return m_all; }

private:
    const TestHistory& m_history;
    std::vector<Batch> m_all;
    QHash<std::size_t, QList<std::size_t>> m_byKey;
};

/// The longest case first, each to the batch that has least to do.
std::vector<Batch> balanced(const Batch& group, const SessionSettings& settings,
                            const TestHistory& history) {
    constexpr double leastSeconds = 0.001; // Frameworks round short cases to 0.
    constexpr double secondsWorthAProcess = 5;
    const EntryRules& rules = group.first().rules;
    int atOnce = rules.usesGpu ? std::min(settings.gpuJobs, settings.jobs) : settings.jobs;
    atOnce = rules.serial || !rules.locks.isEmpty() ? 1 : atOnce;
    // With more batches than workers, one that ends early can take another.
    const int rounds =
        std::clamp(static_cast<int>(group.seconds / secondsWorthAProcess) / atOnce, 1, 4);
    const std::size_t count =
        std::min<std::size_t>(group.entries.size(), std::size_t(atOnce) * rounds);

    std::vector<double> seconds;
    seconds.reserve(group.entries.size());
    for (const Entry* entry : group.entries) {
        seconds.push_back(std::max(history.value(entry->name).seconds, leastSeconds));
    }
    std::vector<std::size_t> order(seconds.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&seconds](std::size_t at) { return seconds[at]; });
    std::vector<Batch> batches(
        count, {.otherArguments = group.otherArguments, .failedLastTime = group.failedLastTime});
    for (const std::size_t at : order) {
        Batch& lightest = *std::ranges::min_element(batches, {}, &Batch::seconds);
        lightest.entries.push_back(group.entries[at]);
        lightest.cases << group.cases[qsizetype(at)];
        lightest.seconds += seconds[at];
    }
    return batches;
}

void putInOrder(std::vector<Batch>& batches, const SessionSettings& settings,
                const Repetition& repetition) {
    if (repetition.shuffle) {
        // Not std::shuffle, whose order for a seed differs between standard libraries.
        QRandomGenerator random(static_cast<quint32>(repetition.seed));
        for (std::size_t left = batches.size(); left > 1; --left) {
            std::swap(batches[left - 1], batches[random.generate() % left]);
        }
        return;
    }
    // An exact run of one job at a time keeps the order that CTest has.
    const bool parallel = settings.jobs > 1;
    std::ranges::stable_sort(batches, std::greater(), [&](const Batch& batch) {
        return std::tuple((parallel || !settings.exact) && batch.failedLastTime,
                          batch.first().rules.cost, parallel ? batch.seconds : 0);
    });
}

} // namespace

std::vector<Batch> planBatches(const std::vector<Entry>& entries, const SessionSettings& settings,
                               const Repetition& repetition, const TestHistory& history) {
    // A seed must give the same order whatever ran before.
    const TestHistory known = repetition.shuffle ? TestHistory() : history;
    const bool share = !settings.exact && repetition.times == 1;
    QSet<QString> awaited;
    for (const Entry& entry : entries) {
        awaited.unite({entry.rules.after.begin(), entry.rules.after.end()});
    }
    Groups groups(known);
    BenchmarkFinder finder;
    for (const Entry& entry : entries) {
        const bool benchmark = (share || settings.jobs > 1) && !entry.decided &&
                               !entry.rules.disabled && finder.isBenchmark(entry);
        const bool candidate = share && !benchmark && mayShare(entry, awaited) &&
                               !history.value(entry.name).needsOwnProcess;
        const Adapter* adapter = candidate ? adapterOpening(entry) : nullptr;
        if (auto one =
                adapter != nullptr ? adapter->oneCase(entry.command.arguments) : std::nullopt) {
            groups.addShared(entry, std::move(*one));
        } else {
            groups.addAlone(entry, benchmark);
        }
    }
    std::vector<Batch> batches;
    for (const Batch& group : groups.all()) {
        if (group.entries.size() == 1) {
            batches.push_back(group);
        } else {
            std::ranges::move(balanced(group, settings, known), std::back_inserter(batches));
        }
    }
    putInOrder(batches, settings, repetition);
    return batches;
}

} // namespace shakedown
