#include "jobs/bisect.h"

#include "diagnose/suspects.h"
#include "git/commit_range.h"
#include "git/lookups.h"
#include "jobs/bisect_judge.h"
#include "jobs/explanations.h"
#include "jobs/job.h"
#include "jobs/resumption.h"
#include "jobs/revisions.h"
#include "model/bisect_verdict.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

constexpr std::size_t mostBisectedCommits = 20'000;

[[noreturn]] void refuseEnds(const QString& summary, const BisectStep& step,
                             const QString& remedy) {
    throw Error::input({.code = "bad-bisect-ends",
                        .summary = summary,
                        .evidence = {step.revision.shortCommit() + ": " + step.detail},
                        .remedy = remedy});
}

class Bisecting {
public:
    explicit Bisecting(Job& job)
        : m_job(job), m_goal(job.request().bisect.value()), m_project(job.request().project),
          m_state(job.run().bisection.value_or(Bisection())) {}

    void run() {
        if (!m_job.run().base) {
            m_job.stage(StageName::Checkout,
                        [this](const Transcript& /*log*/) { return resolveEnds(); });
        }
        m_job.stage(StageName::Bisect, [this](const Transcript& log) {
            m_builds.emplace(m_project, requestToRebuild(m_job.run()), log.stop(), m_progress);
            m_judge.emplace(m_goal, *m_builds, m_state, m_progress);
            findSuspects();
            verifyEnds(log);
            for (QString commit = next(); !commit.isEmpty(); commit = next()) {
                record(judged(revisionAt(commit), &BisectJudge::between, log), log);
            }
            conclude(log);
            return Status::Passed;
        });
    }

private:
    using Question = BisectStep (BisectJudge::*)(const RevisionBuild&, const Transcript&);

    Status resolveEnds() {
        RunRequest request = m_job.request();
        request.base = m_goal.good;
        const QMap<Side, Revision> ends = resolveRevisions(m_mirror, request, m_job.sink());
        for (const auto& [side, revision] : ends.asKeyValueRange()) {
            m_job.report(RevisionResolved{side, revision, m_project.workspace(side)});
        }
        return Status::Passed;
    }

    [[nodiscard]] Revision bad() const { return m_job.run().head.value(); }
    [[nodiscard]] Revision good() const { return m_job.run().base.value(); }

    [[nodiscard]] Revision revisionAt(const QString& commit) const {
        return commit == bad().content() ? bad() : m_mirror.resolve(commit);
    }

    void findSuspects() {
        m_fork = commonAncestor(m_mirror, good().commit, bad().content());
        if (m_fork.isEmpty() || m_fork == bad().content()) {
            throw Error::input(
                {.code = "bad-bisect-ends",
                 .summary =
                     (m_fork.isEmpty()
                          ? tr("%1 and %2 have no commit in common here.")
                          : tr("The bad revision, %2, has no commit that the good one, %1, lacks."))
                         .arg(good().name, bad().name),
                 .remedy = tr("The good revision must be the earlier one. A shallow clone may need "
                              "deepening.")});
        }
        for (const RangeCommit& commit :
             commitsBetween(m_mirror, good().commit, bad().content(), mostBisectedCommits)) {
            m_suspects.add(commit.id, commit.parents);
        }
        for (const BisectStep& step : std::as_const(m_state.steps)) {
            m_suspects.mark(step.revision.content(), step.mark);
        }
    }

    QString next() {
        m_state.left = static_cast<int>(m_suspects.remaining().size());
        m_job.report(m_state);
        return m_suspects.next();
    }

    void record(const BisectStep& step, const Transcript& log) {
        log.write(QString("%1 %2: %3")
                      .arg(QString(nameOf(step.mark)).leftJustified(8), step.revision.shortCommit(),
                           step.detail));
        m_state.steps << step;
        m_suspects.mark(step.revision.content(), step.mark);
        m_job.report(m_state);
    }

    /// A machine that cannot build says nothing about the commit.
    BisectStep notBuilt(const Error& error, const RevisionBuild* build,
                        const Transcript& log) const {
        const Error cause = explained(error, build, m_buildProgress, log);
        const Diagnosis& why = cause.diagnosis();
        if (QStringList{"disk-full", "compiler-out-of-memory", "setup-changed", "file-access"}
                .contains(why.code)) {
            throw Error(cause);
        }
        const bool sought =
            m_goal.kind == BisectGoal::Kind::Build &&
            QStringList{"build-failed", "configure-failed"}.contains(error.diagnosis().code);
        return {
            .mark = sought ? CommitMark::Bad : CommitMark::Skipped,
            .detail =
                tr("it does not build: %1").arg(clipped(why.evidence.value(0, why.summary), 200)),
            .output = {log.name()}};
    }

    static Transcript logFor(const Revision& revision, const Transcript& stage) {
        return {stage.folder(), "bisect-" + revision.content().left(12) + ".log", stage.stop()};
    }

    BisectStep judged(const Revision& revision, Question question, const Transcript& stage) {
        const Transcript log = logFor(revision, stage);
        m_shown = revision.shortCommit();
        m_builds->checkOut(Side::Base, revision, m_mirror, log);
        std::unique_ptr<RevisionBuild> build;
        BisectStep step;
        try {
            build = m_builds->buildAside(Side::Base, m_builds->request(), Flavour::Plain,
                                         m_buildProgress, log);
            step = std::invoke(question, *m_judge, *build, log);
        } catch (const Error& error) {
            if (build && error.kind() == ErrorKind::Input) {
                throw;
            }
            step = notBuilt(error, build.get(), log);
        }
        step.revision = revision;
        step.output = step.output.file.isEmpty() ? LogSpan{log.name()} : step.output;
        return step;
    }

    /// Every commit is configured as the bad end is, so that is built also when resuming.
    std::optional<BisectStep> buildBadEnd(const Transcript& log) {
        m_shown = bad().shortCommit();
        const Run before = m_job.run();
        const auto facts = [this](const Event& event) {
            if (std::holds_alternative<Fact>(event) ||
                std::holds_alternative<DependencyUse>(event)) {
                m_job.report(event);
            } else {
                m_buildProgress(event);
            }
        };
        try {
            configureAgain(*m_builds, before, m_mirror, facts, log);
            m_job.report(m_builds->target());
            m_builds->buildHead(log);
            return std::nullopt;
        } catch (const Error& error) {
            if (!m_builds->hasHead()) {
                throw;
            }
            return notBuilt(error, &m_builds->head(), log);
        }
    }

    void verifyEnds(const Transcript& stage) {
        const Transcript log = logFor(bad(), stage);
        const QString symptom = symptomOf(m_goal);
        const std::optional<BisectStep> unbuilt = buildBadEnd(log);
        if (m_state.steps.isEmpty() || unbuilt) {
            BisectStep step = unbuilt ? *unbuilt : m_judge->badEnd(log);
            step.revision = bad();
            if (m_state.steps.isEmpty()) {
                record(step, stage);
            }
            if (step.mark != CommitMark::Bad) {
                refuseEnds(tr("Here, %1 does not show that %2.").arg(bad().name, symptom), step,
                           unbuilt ? tr("Bisect the build, or choose a bad revision that builds.")
                                   : tr("Check the bad revision and the target. A rare failure "
                                        "needs more repeats."));
            }
        }
        if (m_state.steps.size() == 1) {
            record(judged(good(), &BisectJudge::goodEnd, stage), stage);
        }
        if (m_state.steps[1].mark != CommitMark::Good) {
            refuseEnds(
                tr("%1 is not a good revision for finding where %2.").arg(good().name, symptom),
                m_state.steps[1], tr("Choose another, such as an earlier one."));
        }
        // If the good end is on another branch, it may be good because of a fix that was made
        // there.
        if (m_fork != good().commit && m_state.steps.size() == 2) {
            record(judged(revisionAt(m_fork), &BisectJudge::between, stage), stage);
        }
        if (m_fork != good().commit && m_state.steps[2].mark == CommitMark::Bad) {
            refuseEnds(tr("Already where %1 left %2, %3.").arg(bad().name, good().name, symptom),
                       m_state.steps[2],
                       tr("So %1 has a fix for it. Merge that, or choose a good revision from "
                          "before the two parted.")
                           .arg(good().name));
        }
    }

    void conclude(const Transcript& log) {
        // Where the two ends parted may itself be bad, if it could not be tested.
        if (m_fork != good().commit && m_state.steps[2].mark == CommitMark::Skipped &&
            std::ranges::count(m_state.steps, CommitMark::Good, &BisectStep::mark) == 1) {
            m_state.suspects << revisionAt(m_fork);
        }
        for (const QString& commit : m_suspects.remaining()) {
            Revision revision = revisionAt(commit);
            if (!revision.snapshot.isEmpty()) {
                revision.commit = revision.snapshot;
            } else if (revision.kind == RevisionKind::WorkingCopy) {
                revision.kind = RevisionKind::Commit;
            }
            m_state.suspects << revision;
        }
        QByteArray patches;
        for (const Revision& suspect : m_state.suspects.mid(0, 10)) {
            patches += patchOf(m_mirror, suspect.commit) + '\n';
        }
        m_state.patch = {"first-bad.diff", 0, patches.size()};
        writeFile(log.folder() + "/" + m_state.patch.file, patches);
        m_job.report(m_state);
    }

    Job& m_job;
    BisectGoal m_goal;
    Project m_project;
    Bisection m_state;
    QString m_shown; ///< The commit that is being tried.
    ProgressSink m_progress = [this](const Progress& now) {
        m_job.report(StageProgressed{{now.done, now.total, dotted({m_shown, now.activity})}});
    };
    EventSink m_buildProgress = [this](const Event& event) {
        if (const auto* now = std::get_if<StageProgressed>(&event)) {
            m_progress(now->progress);
        }
    };
    Mirror m_mirror = m_project.mirror(m_job.stop(), m_progress);
    std::optional<RunBuilds> m_builds;
    std::optional<BisectJudge> m_judge;
    QString m_fork; ///< The newest commit that both ends have.
    Suspects m_suspects;
};

Run bisectedBy(Job& job) {
    try {
        Bisecting(job).run();
        return job.finish({Verdict::Failed});
    } catch (const Cancelled&) {
        return job.finish({Verdict::Cancelled});
    } catch (const std::exception& failure) {
        return job.finish(finishedBy(asError(failure)));
    }
}

} // namespace

Run bisect(RunRequest request, const EventSink& watcher, const std::stop_token& stop) {
    try {
        request.project = Project(request.project).source().location;
        request.benchmarks = request.bisect.value().kind == BisectGoal::Kind::Benchmark;
        request.base.reset();
        request.mergeBase = false;
        Job job(request, watcher, stop);
        return bisectedBy(job);
    } catch (const std::exception& failure) {
        return unsavedRun(request, asError(failure), watcher);
    }
}

Run resumeBisect(const QString& id, const EventSink& watcher, const std::stop_token& stop) {
    Job job(id, watcher, stop);
    if (!canResumeBisect(job.run())) {
        throw Error::input(
            {.code = "nothing-to-resume",
             .summary = tr("Run %1 is not a bisection that was stopped on its way.").arg(id),
             .remedy = tr("`shakedown-cli runs` lists the runs.")});
    }
    job.report(RunResumed{QDateTime::currentDateTime()});
    return bisectedBy(job);
}

} // namespace shakedown
