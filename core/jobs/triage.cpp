#include "jobs/triage.h"

#include "git/lookups.h"
#include "git/pull_request.h"
#include "jobs/job.h"
#include "jobs/resumption.h"
#include "jobs/revisions.h"
#include "jobs/run_job.h"
#include "jobs/stages.h"
#include "jobs/triage_builds.h"
#include "jobs/triage_reruns.h"
#include "model/text.h"
#include "model/verdict.h"

namespace shakedown {
namespace {

/// Its entries in the order in which they started.
TrialSetup setupOf(const Run& run, const RevisionBuild& build) {
    TrialSetup setup{.jobs = build.sessionSettings().jobs,
                     .seed = run.request.repetition.shuffle ? run.request.repetition.seed : 0};
    QSet<QString> seen;
    for (const TestResult& test : run.tests) {
        if (test.status != Status::Skipped && !seen.contains(test.id.entry)) {
            seen << test.id.entry;
            setup.tests << wholeEntry(test.id.entry);
        }
    }
    std::ranges::sort(setup.tests, {},
                      [&run](const TestId& test) { return run.entries.value(test.entry).place; });
    return setup;
}

/// One of each cause comes first, so that a thousand alike do not crowd out the rest.
QList<TestId> subjectsOf(const Run& run, const QList<TestId>& asked, Status status) {
    QList<TestId> first;
    QList<TestId> alike;
    QSet<QString> titles;
    for (const TestResult& test : run.tests) {
        if (test.status == status && (asked.isEmpty() || asked.contains(test.id))) {
            const Cause* cause = run.causeOf(test.id);
            (cause != nullptr && titles.contains(cause->title) ? alike : first) << test.id;
            titles << (cause != nullptr ? cause->title : QString());
        }
    }
    return first + alike;
}

class Triage {
public:
    Triage(Job& job, const TriageRequest& request, const Transcript& log)
        : m_run(job.run()), m_request(request), m_log(log), m_project(m_run.request.project),
          m_progress(job.progress()), m_aside(job.sink()),
          m_builds(m_project, requestToRebuild(m_run), log.stop(), m_progress),
          m_mirror(m_project.mirror(log.stop(), m_progress)),
          m_inquiry(job.sink(), request.tries, m_run) {}

    void run() {
        const std::optional<Revision> against = m_request.base.isEmpty() || m_run.head->merge
                                                    ? usualBaseOf(m_run, m_mirror)
                                                    : m_mirror.resolve(unpinned(m_request.base));
        configureAgain(m_builds, m_run, m_mirror, m_aside.sink(), m_log);
        m_builds.buildHead(m_log);
        Trials trials(m_builds.head(), m_log);
        TriageBuilds others(m_builds, m_mirror, *m_run.head, against, m_inquiry, m_log);
        const TrialSetup suite = setupOf(m_run, m_builds.head());

        QList<Lead> leads;
        for (const TestId& test : subjectsOf(m_run, m_request.tests, Status::Failed)) {
            leads << Lead{test, suite};
        }
        const bool anyTest = m_request.tests.isEmpty() && leads.isEmpty();
        Hunt hunt(m_inquiry,
                  m_request.tests.isEmpty() ? QList<TestId>()
                                            : subjectsOf(m_run, m_request.tests, Status::Passed),
                  anyTest);
        const qsizetype failedInTheRun = leads.size();
        if (!hunt.isOver()) {
            leads += hunt.vary(trials, suite, m_log.stop());
        }
        others.place(follow(trials, leads, failedInTheRun));
        RunRequest selection = m_run.request;
        selection.lastStatus.reset();
        others.hunt(hunt, selection, suite);
        hunt.giveUp();
    }

private:
    /// Returns the tests that fail however they are run.
    QList<TestId> follow(Trials& trials, const QList<Lead>& leads, qsizetype failedInTheRun) {
        if (leads.size() > mostTriagedTests) {
            m_inquiry.note({.code = "triage-limited",
                            .summary = tr("Of %1 failing tests, the first %2 were examined.")
                                           .arg(leads.size())
                                           .arg(mostTriagedTests),
                            .remedy = tr("Find the cause of any other from its own page.")});
        }
        QList<TestId> steady;
        m_inquiry.expect(std::min(leads.size(), mostTriagedTests));
        for (qsizetype at = 0; at < std::min(leads.size(), mostTriagedTests); ++at) {
            const TestId& test = leads[at].test;
            if (at < failedInTheRun) {
                const TestResult& result = *m_run.test(test);
                const auto failed =
                    std::ranges::count(result.attempts, Status::Failed, &Attempt::status);
                m_inquiry.add(test, {.title = tr("In the run"),
                                     .failed = std::max(int(failed), 1),
                                     .tries = std::max(int(result.attempts.size()), 1),
                                     .output = result.output});
            }
            if (explainByReruns(m_inquiry, trials, leads[at], m_log.stop())) {
                continue;
            }
            if (at < failedInTheRun) {
                steady << test;
            } else {
                m_inquiry.conclude(test, Origin::Unexplained,
                                   tr("It passed in the run, and now fails every time. Something "
                                      "outside its workspace has changed."));
            }
        }
        return steady;
    }

    const Run m_run; ///< As it was before.
    const TriageRequest& m_request;
    const Transcript& m_log;
    Project m_project;
    ProgressSink m_progress;
    SideRun m_aside;
    RunBuilds m_builds;
    Mirror m_mirror;
    Inquiry m_inquiry;
};

} // namespace

std::optional<Revision> usualBaseOf(const Run& run, const Mirror& mirror) {
    if (run.head && run.head->merge) {
        Revision into = mirror.resolve(run.head->merge->intoCommit);
        into.name = run.head->merge->into;
        return into;
    }
    const QString own = run.baseTarget || !run.request.baseUses.isEmpty()
                            ? QString()
                            : run.request.base.value_or(QString());
    for (const QString& ref :
         QStringList{own, "main", "master", "origin/HEAD", "develop", "trunk"}) {
        if (std::optional<Revision> found =
                ref.isEmpty() ? std::nullopt : findRevision(mirror, ref)) {
            return found;
        }
    }
    return std::nullopt;
}

bool canTriage(const Run& run) {
    return !run.id.isEmpty() && run.isByRecipe() && run.head && run.target &&
           run.verdict != Verdict::Running && run.totals.passed + run.totals.failed > 0;
}

Triaged triage(const TriageRequest& request, const EventSink& watcher,
               const std::stop_token& stop) {
    Job job(request.run, watcher, stop);
    const Run& run = job.run();
    if (!canTriage(run)) {
        throw Error::input(
            {.code = "nothing-to-triage",
             .summary = (run.isByRecipe() ? tr("Run %1 ran no test.")
                                          : tr("Run %1 was not built by the recipe."))
                            .arg(run.id),
             .remedy = run.isByRecipe()
                           ? tr("Run the tests first.")
                           : tr("Use a target that is no CI job, or `ci run --find-cause`.")});
    }
    const RunFinished before{
        .verdict = run.verdict, .error = run.error, .errorKind = run.errorKind};
    std::optional<Diagnosis> obstacle;
    job.report(RunResumed{QDateTime::currentDateTime()});
    try {
        job.stage(StageName::Triage, [&](const Transcript& log) {
            Triage(job, request, log).run();
            return Status::Passed;
        });
    } catch (const std::exception& failure) {
        if (!stop.stop_requested()) {
            obstacle = asError(failure).diagnosis();
            obstacle->summary = tr("Finding the cause stopped early. %1").arg(obstacle->summary);
            job.report(Note{StageName::Triage, *obstacle});
        }
    }
    // An experiment can spoil a green, but nothing can mend a failure.
    return {job.finish(before.verdict == Verdict::Passed ? judge(run) : before), obstacle};
}

Triaged runAndTriage(RunRequest request, const QString& base, const EventSink& watcher,
                     const std::stop_token& stop) {
    const Mirror mirror = Project(request.project).mirror(stop);
    resolveRevisions(mirror, {.ref = request.ref, .base = base}, [](const Event& /*note*/) {});
    request.exact = true;
    const int tries = std::exchange(request.repetition.times, 1);
    const Run run = runJob(request, watcher, stop);
    if (run.verdict != Verdict::Passed && run.verdict != Verdict::Failed) {
        return {run};
    }
    return triage({.run = run.id, .base = base, .tries = tries > 1 ? tries : 0}, watcher, stop);
}

} // namespace shakedown
