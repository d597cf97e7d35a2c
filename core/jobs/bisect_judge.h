// Decides whether one built commit is good or bad, for each kind of goal.
#pragma once

#include "jobs/run_builds.h"
#include "jobs/trials.h"

namespace shakedown {

class BisectJudge {
public:
    /// What it learns at the two ends goes into `state`, and steers how it judges the rest.
    BisectJudge(BisectGoal goal, RunBuilds& builds, Bisection& state, ProgressSink progress)
        : m_goal(std::move(goal)), m_builds(builds), m_state(state),
          m_progress(std::move(progress)) {}

    /// Of the build under test. Throws an Error if that has no such test.
    BisectStep badEnd(const Transcript& log);
    BisectStep goodEnd(const RevisionBuild& build, const Transcript& log);
    BisectStep between(const RevisionBuild& build, const Transcript& log);

private:
    Trials& badTrials(const Transcript& log);
    /// If the test fails in that company, that is how it is run from now on.
    BisectStep badEndIn(Company company, const Transcript& log);
    BisectStep testAt(Trials& trials, Company company);
    BisectStep testAtGoodEnd(const RevisionBuild& build, const Transcript& log);
    BisectStep benchmarkAt(const RevisionBuild& build, const Transcript& log);

    BisectGoal m_goal;
    RunBuilds& m_builds;
    Bisection& m_state;
    ProgressSink m_progress;
    std::optional<Trials> m_badTrials;
};

} // namespace shakedown
