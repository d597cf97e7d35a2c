#include "jobs/run_job.h"

#include "building/switches.h"
#include "jobs/accuracy_stage.h"
#include "jobs/benchmark_stage.h"
#include "jobs/budget.h"
#include "jobs/build_metrics.h"
#include "jobs/ci/job_run.h"
#include "jobs/ci/reproduce.h"
#include "jobs/ci/survey.h"
#include "jobs/coverage_stage.h"
#include "jobs/disk_use.h"
#include "jobs/explanations.h"
#include "jobs/gpu_evidence.h"
#include "jobs/job.h"
#include "jobs/loosened_checks.h"
#include "jobs/revisions.h"
#include "jobs/stages.h"
#include "jobs/vanished_tests.h"
#include "model/gpu_verdict.h"
#include "model/text.h"
#include "model/verdict.h"
#include "store/damage.h"

#include <QRandomGenerator>

namespace shakedown {
namespace {

Diagnosis stillVisible(const Target& target, const Pin& pin) {
    return {.code = "devices-still-visible",
            .summary = counted(pin.others, "Tests can also see 1 other %2 device.",
                               "Tests can also see %1 other %2 devices.")
                           .arg(titleOf(target.api)),
            .remedy = tr("The chosen one is number %1. If the project picks another, set its own "
                         "variable to ${device.index} in the target.")
                          .arg(pin.index)};
}

Diagnosis otherHardware(const Target& head, const Target& base) {
    return {.code = "different-hardware",
            .summary = tr("The two sides ran on different targets: %1 against %2.")
                           .arg(titleOf(head), titleOf(base)),
            .remedy = tr("A difference may come from the target, and not from the code.")};
}

class RunSteps {
public:
    RunSteps(Job& job, const Project& project)
        : m_job(job), m_project(project), m_request(job.request()) {}

    void perform() {
        stage(StageName::Checkout, &RunSteps::checkOutRevisions);
        stage(StageName::Prepare, &RunSteps::prepare);
        stage(StageName::Configure, &RunSteps::configure);
        stage(StageName::Build, &RunSteps::build);
        stage(StageName::Smoke, &RunSteps::smoke);
        stage(StageName::Tests, &RunSteps::test);
        if (m_request.control) {
            stage(StageName::Control, &RunSteps::control);
        }
        if (m_request.base) {
            stage(StageName::Base, &RunSteps::buildAndTestBase);
        }
        if (m_request.measures() || m_request.timeBuild) {
            std::ranges::for_each(buildMetricsOf(*m_builds), m_job.sink());
        }
        if (!m_builds->head().recipe().accuracy.empty()) {
            independentStage(StageName::Accuracy, &RunSteps::checkAccuracy);
        }
        if (m_request.measures()) {
            independentStage(StageName::Benchmarks, &RunSteps::measure);
        }
        // Last, as it may replace the plain programs of a project that builds among its sources.
        if (m_request.coverage) {
            independentStage(StageName::Coverage, &RunSteps::cover);
        }
        // What failed for certain says more than what could not be measured.
        if (!m_postponed.empty() && judge(m_job.run()).verdict != Verdict::Failed) {
            throw Error(m_postponed.front().second);
        }
        for (const auto& [name, error] : m_postponed) {
            m_job.report(Note{name, error.diagnosis()});
        }
    }

private:
    void stage(StageName name, Status (RunSteps::*work)(const Transcript&)) {
        m_job.stage(name, [&](const Transcript& log) {
            try {
                return (this->*work)(log);
            } catch (const Error& error) {
                const bool ofHead = name == StageName::Configure || name == StageName::Build ||
                                    name == StageName::Tests;
                throw ofHead ? explained(error, &m_builds->head(), m_job.sink(), log) : error;
            }
        });
    }

    /// Its Error ends the run only when the stages after it have had their turn.
    void independentStage(StageName name, Status (RunSteps::*work)(const Transcript&)) {
        try {
            stage(name, work);
        } catch (const Error& error) {
            m_postponed.emplace_back(name, error);
        }
    }

    Status checkOutRevisions(const Transcript& log) {
        const ProgressSink progress = m_job.progress();
        m_builds = std::make_unique<RunBuilds>(m_project, m_request, m_job.stop(), progress);
        const Mirror mirror = m_project.mirror(m_job.stop(), progress);
        const QMap<Side, Revision> revisions = resolveRevisions(mirror, m_request, m_job.sink());
        for (const auto& [side, revision] : revisions.asKeyValueRange()) {
            m_job.report(RevisionResolved{side, revision, m_project.workspace(side)});
            m_builds->checkOut(side, revision, mirror, log);
        }
        return Status::Passed;
    }

    Status prepare(const Transcript& log) {
        m_builds->chooseTarget(m_job.stop());
        const Target& target = m_builds->target();
        m_job.report(target);
        m_job.reportSoftware();
        log.write(tr("Target %1: %2, %3").arg(target.id, titleOf(target), target.driver));
        if (const Pin pin = target.pin.value_or(Pin()); target.api != Api::Cpu) {
            m_job.report(Fact{"Pinned by", switchesText(pin.environment)});
            if (pin.others > 0) {
                m_job.report(Note{StageName::Prepare, stillVisible(target, pin)});
            }
        }
        m_builds->prepareHead(m_job.sink(), log);
        return Status::Passed;
    }

    Status configure(const Transcript& log) { return m_builds->configureHead(log); }

    Status build(const Transcript& log) { return m_builds->buildHead(log); }

    Status smoke(const Transcript& log) {
        const Status status = runSmoke(m_builds->head(), m_builds->target(), m_job.sink(), log);
        if (status == Status::Failed) {
            explainSmokeChecks(m_builds->head(), m_job.run(), m_job.sink(), log);
        }
        return status;
    }

    Status test(const Transcript& log) {
        const QString historyFile = m_project.testHistoryFile(m_builds->target().id);
        m_history = readTestHistory(historyFile);
        TestHistory history = m_history;
        for (PastEntry& past : history) {
            past.needsOwnProcess = past.needsOwnProcess && !m_request.clean;
        }
        runTests(m_builds->head(), history, m_job.sink(), log,
                 gpuWatchFor(m_builds->head(), m_job.sink(), log));
        const Run& run = m_job.run();
        if (m_builds->target().api != Api::Cpu) {
            rememberGpuUse(run, history);
        }
        writeTestHistory(historyFile, history);
        explainTests(m_builds->head(), run, m_job.sink(), log);
        if (run.totals.failed > 0 && !m_builds->head().builtEverything()) {
            m_job.report(Note{StageName::Tests,
                              {.code = "partial-build",
                               .summary = tr("Only the targets that the filter names were built."),
                               .remedy = tr("If a test needs another, Rerun failed builds all, as "
                                            "does a run without the filter.")}});
        }
        return run.totals.failed == 0 && run.testedSomething() && !unexercisedGpu(run)
                   ? Status::Passed
                   : Status::Failed;
    }

    Status control(const Transcript& log) {
        if (m_builds->target().api == Api::Cpu) {
            return Status::Skipped;
        }
        m_job.report(runControl(m_builds->head(), m_job.run(), m_history, m_job.sink(), log));
        return unexercisedGpu(m_job.run()) ? Status::Failed : Status::Passed;
    }

    /// The base's results are not this run's: only its progress is shown, and the differences.
    Status buildAndTestBase(const Transcript& log) {
        const EventSink aside = m_baseRun.sink();
        try {
            m_builds->buildBase(aside, log);
            if (const Target& other = m_builds->base()->target();
                other.id != m_builds->target().id) {
                m_job.report(BaseTarget{other});
                m_job.report(Note{StageName::Base, otherHardware(m_builds->target(), other)});
            }
            runTests(*m_builds->base(), m_history, aside, log);
        } catch (const Error& error) {
            Diagnosis cause = explained(error, nullptr, aside, log).diagnosis();
            cause.evidence.prepend(cause.summary);
            cause.summary = tr("The base could not be built and tested, so nothing was compared.");
            cause.remedy = tr("Choose another base, or run without one.");
            throw Error(error.kind(), cause);
        }
        if (const std::optional<Diagnosis> loosened = loosenedChecks(
                layeredRecipe(m_project, Side::Base, m_request), m_builds->head().recipe())) {
            m_job.report(Note{StageName::Base, *loosened});
        }
        m_job.report(compareTests(m_baseRun.run(), m_job.run()));
        if (const std::optional<Cause> gone =
                vanishedTests(m_baseRun.run(), m_job.run(), *m_builds->base(), m_builds->head())) {
            m_job.report(*gone);
        }
        return Status::Passed;
    }

    Status measure(const Transcript& log) {
        runBenchmarks(*m_builds, m_job.run(), m_job.sink(), log);
        return benchmarksStatus(m_job.run());
    }

    Status checkAccuracy(const Transcript& log) {
        return runAccuracy(*m_builds, m_job.run(), m_job.sink(), log);
    }

    Status cover(const Transcript& log) {
        m_builds->shareMachine(log.stop());
        return runCoverage(*m_builds, m_job.run(), m_job.sink(), log);
    }

    Job& m_job;
    const Project& m_project;
    const RunRequest& m_request;
    TestHistory m_history; ///< As before this run.
    SideRun m_baseRun{m_job.sink()};
    std::unique_ptr<RunBuilds> m_builds;
    std::vector<std::pair<StageName, Error>> m_postponed;
};

/// What failed in CI gets its answer also if an Error ends the run.
void performAndAnswer(Job& job, const Project& project) {
    Question question{.evidence = evidenceOf(job.request()),
                      .workspace = project.workspace(Side::Head)};
    try {
        if (job.run().isOfCiJob()) {
            performCiJob(job, project, question);
        } else {
            RunSteps(job, project).perform();
        }
    } catch (const Error& error) {
        answerEvidence(job, question, error.diagnosis());
        throw;
    }
    answerEvidence(job, question, {});
}

RunFinished outcomeOf(Job& job, const Project& project, const Budget& budget) {
    try {
        performAndAnswer(job, project);
        return judge(job.run());
    } catch (const Cancelled&) {
        return budget.isSpent() ? finishedBy(budget.errorFor(job.run()))
                                : RunFinished{Verdict::Cancelled};
    } catch (const std::exception& failure) {
        return finishedBy(asError(failure));
    }
}

/// Whatever happens here, the run's verdict stands.
void tidyDisk(Job& job, const std::stop_token& stop) {
    Diagnosis said{.code = "disk-cleaned"};
    try {
        const QList<DiskItem> removed = keepWithinLimit(job.run().started.addSecs(-1), stop);
        said.summary =
            removed.isEmpty()
                ? QString()
                : tr("To stay within the disk limit, Shakedown removed %1 of older files.")
                      .arg(bytesText(bytesOf(removed)));
    } catch (const Cancelled&) {
        return;
    } catch (const Error& error) {
        said = error.diagnosis();
    }
    if (!said.summary.isEmpty()) {
        job.report(Note{StageName::Prepare, said});
    }
}

} // namespace

Run runJob(const RunRequest& request, const EventSink& watcher, const std::stop_token& stop) {
    try {
        const Project project(request.project);
        RunRequest located = completedForCi(request, project, stop);
        located.project = project.source().location;
        if (!located.base && located.variesBase()) {
            located.base = request.ref;
            located.mergeBase = false;
        }
        located.exact = located.exact || located.base;
        if (Repetition& order = located.repetition; order.shuffle && order.seed == 0) {
            order.seed = QRandomGenerator::global()->bounded(1, largestSeed + 1);
        }
        const Budget budget(request.budget, stop);
        Job job(located, watcher, budget.stop());
        if (const std::optional<Diagnosis> notice = takeSetAsideNotice(dataHome())) {
            job.report(Note{StageName::Checkout, *notice});
        }
        const RunFinished outcome = outcomeOf(job, project, budget);
        tidyDisk(job, stop);
        return job.finish(outcome);
    } catch (const std::exception& failure) {
        return unsavedRun(request, asError(failure), watcher);
    }
}

} // namespace shakedown
