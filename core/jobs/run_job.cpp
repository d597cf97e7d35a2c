#include "jobs/run_job.h"

#include "building/switches.h"
#include "environment/launchers.h"
#include "jobs/budget.h"
#include "jobs/gpu_evidence.h"
#include "jobs/job.h"
#include "jobs/stages.h"
#include "jobs/target_setup.h"
#include "model/gpu_verdict.h"
#include "model/text.h"
#include "model/verdict.h"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QSysInfo>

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
            stage(StageName::Benchmarks, &RunSteps::measure);
        }
    }

private:
    void stage(StageName name, Status (RunSteps::*work)(const Transcript&)) {
        m_job.stage(name, std::bind_front(work, this));
    }

    Status checkOutRevisions(const Transcript& log) {
        const auto progress = [this](const Progress& now) {
            m_job.report(StageProgressed{now});
        };
        m_lock.emplace(m_project.workspaceLock(), m_job.stop(), [&progress] {
            progress({.activity = tr("Waiting for another run of this project")});
        });
        const Mirror mirror = m_project.mirror(m_job.stop(), progress);
        if (m_project.source().remote) {
            mirror.fetch(); // A URL has no other state that "the branch" could mean.
        } else {
            mirror.update();
        }
        const Revision head = mirror.resolve(m_request.ref);
        if (!m_request.rerunOf.isEmpty() && m_request.rerunOf != head.commit) {
            m_job.report(
                Note{StageName::Checkout,
                     {.code = "revision-moved",
                      .summary = tr("%1 has moved, so this reruns on %2, not on %3.")
                                     .arg(head.name, head.shortCommit(), m_request.rerunOf.left(7)),
                      .remedy = tr("To repeat the earlier run, choose its commit under Branch.")}});
        }
        QMap<Side, Revision> revisions{{Side::Head, head}};
        if (m_request.base) {
            const Revision base = mirror.resolve(*m_request.base);
            revisions[Side::Base] = m_request.mergeBase ? mirror.mergeBase(head, base) : base;
        }
        for (const auto& [side, revision] : revisions.asKeyValueRange()) {
            const QString folder = m_project.workspace(side);
            m_job.report(RevisionResolved{side, revision, folder});
            log.write(tr("Checking out %1 (%2) in %3").arg(revision.name, revision.commit, folder));
            m_checkouts[side] = checkOut(mirror, revision.content(), folder);
        }
        return Status::Passed;
    }

    Status prepare(const Transcript& log) {
        const Recipe recipe = layeredRecipe(m_project, Side::Head, m_request);
        m_target = targetFor(recipe, m_request, m_job.stop());
        m_job.report(m_target);
        m_job.report(Fact{"Shakedown", QCoreApplication::applicationVersion()});
        m_job.report(Fact{"System", QSysInfo::prettyProductName() + ", " +
                                        QSysInfo::currentCpuArchitecture()});
        log.write(tr("Target %1: %2, %3").arg(m_target.id, titleOf(m_target), m_target.driver));
        if (const Pin pin = m_target.pin.value_or(Pin()); m_target.api != Api::Cpu) {
            m_job.report(Fact{"Pinned by", switchesText(pin.environment)});
            if (pin.others > 0) {
                m_job.report(Note{StageName::Prepare, stillVisible(m_target, pin)});
            }
        }
        m_head = buildOf(Side::Head, recipe, m_job.sink());
        m_launcher.emplace(m_head->launcher(), m_head->settings().environment, log);
        m_headTargets = recipe.targets;
        return Status::Passed;
    }

    Status configure(const Transcript& log) {
        return configureForTarget(m_project, *m_head, m_gpuSwitches, log);
    }

    Status build(const Transcript& log) { return m_head->build(log); }

    Status smoke(const Transcript& log) { return runSmoke(*m_head, m_target, m_job.sink(), log); }

    Status test(const Transcript& log) {
        const QString historyFile = m_project.testHistoryFile(m_target.id);
        m_history = readTestHistory(historyFile);
        TestHistory history = m_history;
        for (PastEntry& past : history) {
            past.needsOwnProcess = past.needsOwnProcess && !m_request.clean;
        }
        runTests(*m_head, history, m_job.sink(), log, gpuWatchFor(*m_head, m_job.sink(), log));
        const Run& run = m_job.run();
        if (m_target.api != Api::Cpu) {
            rememberGpuUse(run, history);
        }
        writeTestHistory(historyFile, history);
        if (run.totals.failed > 0 && !m_head->builtEverything()) {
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
        if (m_target.api == Api::Cpu) {
            return Status::Skipped;
        }
        m_job.report(runControl(*m_head, m_job.run(), m_history, m_job.sink(), log));
        return unexercisedGpu(m_job.run()) ? Status::Failed : Status::Passed;
    }

    /// The base's results are not this run's: only its progress is shown, and the differences.
    Status buildAndTestBase(const Transcript& log) {
        const EventSink aside = m_baseRun.sink();
        try {
            // Both sides are built alike, also where the base's recipe has no such target.
            Recipe recipe = layeredRecipe(m_project, Side::Base, m_request);
            for (const auto& [name, settings] : m_headTargets.asKeyValueRange()) {
                if (!recipe.targets.contains(name) && !apiIn(name)) {
                    recipe.targets.insert(name, settings);
                }
                recipe.targets[name].choice = settings.choice;
            }
            m_base = buildOf(Side::Base, recipe, aside);
            m_base->switchGpuOn(m_gpuSwitches, log);
            m_base->configure(m_head->testSetup(), log);
            m_base->build(log);
            runTests(*m_base, m_history, aside, log);
        } catch (const Error& error) {
            Diagnosis cause = error.diagnosis();
            cause.evidence.prepend(cause.summary);
            cause.summary = tr("The base could not be built and tested, so nothing was compared.");
            cause.remedy = tr("Choose another base, or run without one.");
            throw Error(error.kind(), cause);
        }
        m_job.report(compareTests(m_baseRun.run(), m_job.run()));
        return Status::Passed;
    }

    Status measure(const Transcript& log) {
        runBenchmarks(*m_base, *m_head, m_job.sink(), log);
        const std::vector<Benchmark>& benchmarks = m_job.run().benchmarks;
        if (benchmarks.empty()) {
            return Status::Skipped;
        }
        return std::ranges::any_of(benchmarks, &Benchmark::failsRun) ? Status::Failed
                                                                     : Status::Passed;
    }

    std::unique_ptr<RevisionBuild> buildOf(Side side, const Recipe& recipe, const EventSink& sink) {
        return std::make_unique<RevisionBuild>(revisionSettings(m_project, side, m_checkouts[side],
                                                                recipe, m_request, m_target,
                                                                m_job.stop()),
                                               m_request, sink);
    }

    Job& m_job;
    const Project& m_project;
    const RunRequest& m_request;
    std::optional<Lock> m_lock;
    QMap<Side, Checkout> m_checkouts;
    Target m_target;
    TestHistory m_history; ///< As before this run.
    std::unique_ptr<RevisionBuild> m_head;
    std::unique_ptr<RevisionBuild> m_base;
    std::optional<LauncherSession> m_launcher;
    QMap<QString, TargetSettings> m_headTargets;
    Variables m_gpuSwitches;
    SideRun m_baseRun{m_job.sink()};
};

RunFinished outcomeOf(Job& job, const Project& project, const Budget& budget) {
    try {
        RunSteps(job, project).perform();
        return judge(job.run());
    } catch (const Cancelled&) {
        return budget.isSpent() ? finishedBy(budget.errorFor(job.run()))
                                : RunFinished{Verdict::Cancelled};
    } catch (const std::exception& failure) {
        return finishedBy(asError(failure));
    }
}

} // namespace

Run runJob(const RunRequest& request, const EventSink& watcher, const std::stop_token& stop) {
    try {
        const Project project(request.project);
        RunRequest located = request;
        located.project = project.source().location;
        located.exact = request.exact || request.base;
        if (Repetition& order = located.repetition; order.shuffle && order.seed == 0) {
            order.seed = QRandomGenerator::global()->bounded(1, largestSeed + 1);
        }
        const Budget budget(request.budget, stop);
        Job job(located, watcher, budget.stop());
        return job.finish(outcomeOf(job, project, budget));
    } catch (const std::exception& failure) {
        // There is no project to file the run under, or no store to file it in.
        Run unsaved{.request = request};
        const RunFinished end = finishedBy(asError(failure));
        unsaved.apply(end);
        watcher(end);
        return unsaved;
    }
}

} // namespace shakedown
