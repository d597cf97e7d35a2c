// Runs chosen tests of one build again and again, under conditions that an experiment sets.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"
#include "process/folder_state.h"

#include <QTemporaryDir>

#include <list>

namespace shakedown {

struct TrialSetup {
    /// In the order in which they start. A test with its entry's name stands for all of the entry.
    QList<TestId> tests;
    int jobs = 1;
    int seed = 0; ///< Shuffles the cases within each program, unless it is 0.
    Variables environment;
    bool overrides = false; ///< `environment` wins even over what the project or the user has set.
    bool fresh = true;      ///< The files that earlier tries left are removed first.

    bool operator==(const TrialSetup&) const = default;
};

constexpr double secondsForAnExperiment = 20;

/// How often to try. Time may cut that short, but not below `fewest`.
struct Tries {
    int most = 1;
    int fewest = 1;
    std::optional<Status> until; ///< One such result is enough.
};

inline TestId wholeEntry(const QString& entry) {
    return {entry, entry};
}

/// Passed or Failed. Empty if the test did not run.
std::optional<Status> outcomeOf(const Run& run, const TestId& test);

class Trials {
public:
    /// Make it before any test has run in the build.
    Trials(const RevisionBuild& build, const Transcript& log);

    /// Every entry that `request` selects, in the order of their declaration.
    [[nodiscard]] QList<TestId> entriesFor(const RunRequest& request) const;

    /// Whether this revision has the test, as far as its program will say.
    [[nodiscard]] bool has(const TestId& test) const;

    /// What a test that leans on others needs: all that the project declares before it or, unless
    /// `wholeSuite`, its own program and the entries that it is declared to wait for.
    [[nodiscard]] TrialSetup companyOf(const TestId& test, bool wholeSuite) const;

    Run run(const TrialSetup& setup);

    /// The `number`th run under `setup`, which is made only once however many tests ask for it.
    const Run& sharedRun(const TrialSetup& setup, int number);

    /// `history` gets each try's result, in order.
    Experiment repeat(const QString& title, const TestId& test, const TrialSetup& setup,
                      const Tries& tries, QList<Status>* history = nullptr);

    [[nodiscard]] const RevisionBuild& build() const { return m_build; }

private:
    [[nodiscard]] std::vector<Entry> entriesOf(const TrialSetup& setup) const;

    const RevisionBuild& m_build;
    Transcript m_log;
    std::vector<Entry> m_entries;
    QSet<QString> m_names;
    QHash<QString, qsizetype> m_caseCounts; ///< Of the entries that have run whole.
    QTemporaryDir m_temporary;
    FolderState m_state;
    std::list<std::pair<TrialSetup, std::list<Run>>> m_shared;
};

} // namespace shakedown
