// The experiments that need another build: the base, the merge or its parts, and other line ends.
// They take turns in the base's workspace, so each is built once, for all tests.
#pragma once

#include "jobs/other_line_ends.h"
#include "jobs/run_builds.h"
#include "jobs/triage_hunt.h"

namespace shakedown {

class TriageBuilds {
public:
    /// `against` is the branch that the run's revision is meant for, if there is one.
    TriageBuilds(RunBuilds& builds, const Mirror& mirror, Revision head,
                 std::optional<Revision> against, Inquiry& inquiry, const Transcript& log);

    /// Concludes on tests that fail however they are run.
    void place(QList<TestId> tests);

    /// Runs `suite` in the merge and with other line ends, and concludes on what fails there.
    void hunt(Hunt& hunt, const RunRequest& request, const TrialSetup& suite);

private:
    using Work = std::function<void(Trials&)>;

    /// Returns why it could not be built, or nothing.
    QString withBuild(const Revision& revision, const Work& work, const Conversion& lineEnds = {});

    /// Alone, and if it fails so, in the company that it may lean on.
    Experiment tryThere(Trials& trials, const TestId& test, const QString& title);

    /// Each test's results on `revision`. Those of a test that it lacks have no tries.
    QHash<TestId, Experiment> tryOn(const Revision& revision, const QString& title,
                                    const QList<TestId>& tests, const Conversion& lineEnds = {});

    void concludeFromBase(const TestId& test, const Revision& base, const Experiment& there);
    void separateFromMerge(const QList<TestId>& tests);
    void huntInMerge(Hunt& hunt, const RunRequest& request, const TrialSetup& suite);
    /// Those of the leads that fail every time there. The others are flaky.
    QList<TestId> confirmed(Trials& trials, const QList<Lead>& leads, const QString& title);

    RunBuilds& m_builds;
    const Mirror& m_mirror;
    Revision m_head;
    std::optional<Revision> m_against;
    /// Both are read before any test has run: of all the head's data files, and of those whose line
    /// ends another system may change.
    Conversion m_anyLineEnds;
    Conversion m_looseLineEnds;
    Inquiry& m_inquiry;
    const Transcript& m_log;
};

} // namespace shakedown
