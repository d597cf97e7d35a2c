// The revisions of one run, checked out, and the builds that its stages make of them.
#pragma once

#include "environment/launchers.h"
#include "jobs/revision_build.h"
#include "process/turns.h"

#include <QDateTime>

#include <list>

namespace shakedown {

class RunBuilds {
public:
    /// Waits until no other run uses the project's workspaces, and keeps them until destroyed.
    RunBuilds(const Project& project, RunRequest request, const std::stop_token& stop,
              const ProgressSink& progress);

    void checkOut(Side side, const Revision& revision, const Mirror& mirror, const Transcript& log);

    /// The steps to the build under test, in order. The first finds the target.
    void chooseTarget(const std::stop_token& stop);
    void prepareHead(const EventSink& report, const Transcript& log);
    Status configureHead(const Transcript& log);
    Status buildHead(const Transcript& log);

    /// After the head, and like it unless the request names another target for the base.
    void buildBase(const EventSink& report, const Transcript& log);

    /// One more build of a side, for `request`, whose target or build type may differ from the
    /// run's. Throws an Error if it fails.
    std::unique_ptr<RevisionBuild> buildAside(Side side, const RunRequest& request, Flavour flavour,
                                              const EventSink& report, const Transcript& log);

    /// The head for another target, in a workspace of its own, as it may build among its sources.
    std::unique_ptr<RevisionBuild> buildReference(const QString& target, const EventSink& report,
                                                  const Transcript& log);

    /// Waits for the machine's other jobs, and keeps new ones waiting until it is shared again.
    void takeMachine(const std::stop_token& stop);
    void shareMachine(const std::stop_token& stop);

    [[nodiscard]] const Project& project() const { return m_project; }
    [[nodiscard]] const RunRequest& request() const { return m_request; }
    [[nodiscard]] const Target& target() const { return m_target; }
    [[nodiscard]] Checkout& checkout(Side side) { return m_checkouts[side]; }
    [[nodiscard]] bool hasHead() const { return m_head != nullptr; }
    [[nodiscard]] const RevisionBuild& head() const { return *m_head; }
    [[nodiscard]] QDateTime headBuilt() const { return m_headBuilt; }
    /// Null in a run without one.
    [[nodiscard]] const RevisionBuild* base() const { return m_base.get(); }
    [[nodiscard]] RunRequest baseRequest() const;
    /// How long the side's plain build took, without configuring.
    [[nodiscard]] double secondsToBuild(Side side) const { return m_seconds.value(side); }

private:
    [[nodiscard]] Recipe recipeOf(Side side) const;
    std::unique_ptr<RevisionBuild> configured(const Checkout& checkout, const Recipe& recipe,
                                              const RunRequest& request, Flavour flavour,
                                              const EventSink& report, const Transcript& log);
    Status timedBuild(Side side, RevisionBuild& build, const Transcript& log);
    void startLauncher(const RevisionBuild& build, const Transcript& log);

    const Project& m_project;
    RunRequest m_request;
    ProgressSink m_progress;
    Lock m_lock;
    std::optional<Working> m_working;
    std::optional<Measuring> m_measuring;
    QMap<Side, QString> m_commits;
    QMap<Side, Checkout> m_checkouts;
    Recipe m_recipe; ///< The head's.
    Target m_target;
    Variables m_gpuSwitches;
    std::unique_ptr<RevisionBuild> m_head;
    QDateTime m_headBuilt;
    std::unique_ptr<RevisionBuild> m_base;
    QMap<Side, double> m_seconds;
    QList<LauncherKind> m_launcherKinds;
    std::list<LauncherSession> m_launchers;
};

} // namespace shakedown
