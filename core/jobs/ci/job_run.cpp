#include "jobs/ci/job_run.h"

#include "environment/installed_packages.h"
#include "hardware/devices.h"
#include "jobs/ci/contrasts.h"
#include "jobs/ci/job_matching.h"
#include "jobs/ci/known_causes.h"
#include "jobs/ci/step_runner.h"
#include "jobs/ci/survey.h"
#include "jobs/fact_names.h"
#include "model/text.h"
#include "process/terminal.h"
#include "process/turns.h"
#include "store/store.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <span>

namespace shakedown {
namespace {

bool mayUsePython(const JobPlan& plan) {
    static const QRegularExpression sign(
        R"(\b(?:python[\d.]*|pip[3x]?|py|pytest|tox|nox|conan|\w+\.(?:sh|ps1))\b)");
    return std::ranges::any_of(plan.steps, [](const PlannedStep& step) {
        return step.action == StepAction::Run &&
               (step.script.contains(sign) || step.script.contains("import "));
    });
}

class CiJobStages {
public:
    CiJobStages(Job& job, const Project& project, Question& question)
        : m_job(job), m_project(project), m_question(question), m_request(job.request()),
          m_wanted(*m_request.ci), m_progress(job.progress()) {}

    void perform() {
        m_job.stage(StageName::Checkout, std::bind_front(&CiJobStages::readDefinition, this));
        m_job.stage(StageName::Prepare, std::bind_front(&CiJobStages::prepare, this));
        m_job.stage(StageName::Steps, std::bind_front(&CiJobStages::runSteps, this));
    }

private:
    void note(const Diagnosis& diagnosis) const {
        m_job.report(Note{StageName::Prepare, diagnosis});
    }

    Status readDefinition(const Transcript& log) {
        m_lock.emplace(m_project.workspaceLock(), log.stop(), [this] {
            m_progress({.activity = tr("Waiting for another run of this project")});
        });
        m_working.emplace(turnsFolder(), log.stop(), [this] {
            m_progress({.activity = tr("Waiting while another run measures speed")});
        });
        const Mirror mirror = m_project.mirror(log.stop(), m_progress);
        const CiReport& report = *m_question.evidence.imported;
        if (!m_wanted.resumes.isEmpty()) {
            m_earlier = Store(dataHome()).load(m_wanted.resumes);
        }
        const Revision revision = m_earlier.head
                                      ? *m_earlier.head
                                      : revisionForCi(mirror, m_request, report, m_job.sink());
        m_ci.emplace(m_project, mirror, revision, report);
        m_question.workspace = m_ci->folders().workspace;
        m_job.report(RevisionResolved{Side::Head, revision, m_question.workspace});
        m_definition = &m_ci->job(m_wanted.job.id);
        m_plan = m_ci->plan(*m_definition, m_wanted.job.steps, m_request.environment);
        log.write(tr("Read %1 at %2").arg(m_plan.file, revision.content()));
        for (const int failed : failedStepsIn(m_plan, report, m_question.workspace)) {
            m_question.localSteps << m_plan.steps[failed].name;
        }
        refuseOtherSystem();
        return Status::Passed;
    }

    void refuseOtherSystem() const {
        if (m_plan.runsHere()) {
            return;
        }
        const QString nearest = nearestLocalJob(m_ci->definitions().jobs, *m_definition);
        throw Error::blocked(
            {.code = "other-system",
             .summary = tr("The job %1 is for %2.").arg(m_plan.name, m_plan.otherSystem),
             .evidence = nearest.isEmpty()
                             ? QStringList()
                             : QStringList(tr("The nearest job for this system: %1").arg(nearest)),
             .remedy = tr("Choose a job for this system, or run its tests by the recipe on the "
                          "target %1.")
                           .arg(nearestTargetFor(m_plan))});
    }

    Status prepare(const Transcript& log) {
        Target target = findTarget("cpu", log.stop());
        // Its results belong with those of the same job, and not with those of the recipe.
        target.id = apiIn(m_request.target) ? m_plan.id : m_request.target;
        m_job.report(target);
        m_job.reportSoftware();
        m_job.report(Fact{ciJobFact, m_plan.id});
        m_job.report(Fact{jobNameFact, m_plan.name});
        sayWhatDiffers();
        if (m_question.workspace.contains(' ')) {
            note({.code = "space-in-path",
                  .summary =
                      tr("The workspace's path has a space, which a CI script may not expect."),
                  .remedy = tr("If a step trips over it, choose another folder to build in, under "
                               "Options.")});
        }
        m_site.emplace(m_project, *m_ci,
                       overlaid(seedVariables(m_question.evidence), m_request.environment));
        if (m_wanted.resumes.isEmpty()) {
            m_site->clear(m_job.run().id);
        } else {
            requireResumable();
            m_site->takeOver(m_earlier.id, m_job.run().id);
        }
        if (m_plan.inContainer) {
            m_job.report(Fact{containerFact, m_plan.container});
            m_site->startContainer(*m_definition->container, log);
        } else if (mayUsePython(m_plan)) {
            try {
                m_site->providePython(log);
            } catch (const Error& error) {
                note(error.diagnosis());
            }
        }
        return Status::Passed;
    }

    void requireResumable() const {
        const bool sameSteps = std::ranges::equal(m_earlier.steps, m_plan.steps, {},
                                                  &StepRecord::name, &PlannedStep::name);
        if (!sameSteps || !canResumeAt(m_earlier, m_wanted.from)) {
            throw Error::input(
                {.code = "cannot-resume",
                 .summary =
                     tr("Run %1 cannot go on at step %2.").arg(m_earlier.id).arg(m_wanted.from + 1),
                 .remedy = tr("Choose a step that it reached. A job in a container always runs "
                              "from its start.")});
        }
    }

    void sayWhatDiffers() const {
        QStringList missing;
        for (const RequirementCheck& check : checkPackages(m_plan.packages, m_job.stop())) {
            m_job.report(check);
            if (check.status == Status::Failed) {
                missing << check.name;
            }
        }
        if (!missing.isEmpty()) {
            note({.code = "ci-packages",
                  .summary = tr("CI installs what this machine lacks: %1.")
                                 .arg(clipped(missing.join(", "), 200)),
                  .remedy = tr("The job's plan offers to install it.")});
        }
        if (!m_plan.notUnderstood.isEmpty()) {
            note({.code = "not-understood",
                  .summary = tr("This has no effect here: %1")
                                 .arg(clipped(m_plan.notUnderstood.join("; "), 300))});
        }
        if (!m_plan.container.isEmpty() && !m_plan.inContainer) {
            note({.code = "no-container",
                  .summary = tr("CI runs this job in %1. Here it runs without a container.")
                                 .arg(m_plan.container),
                  .remedy = tr("With Podman or Docker on Linux, it runs in that image.")});
        }
        for (const StepChoice& choice : m_wanted.job.steps) {
            if (std::ranges::count(m_plan.steps, choice.name, &PlannedStep::name) == 0) {
                note({.code = "unknown-step",
                      .summary = tr("The job has no step “%1” at this revision, so that change was "
                                    "not made.")
                                     .arg(choice.name)});
            }
        }
    }

    Status runSteps(const Transcript& log) {
        StepRunner(m_job, *m_ci, m_plan, *m_site, m_question).run(*m_definition, m_earlier, log);
        const Run& run = m_job.run();
        const auto failed = std::ranges::find_if(run.steps, &StepRecord::failsJob);
        const bool passed = failed == run.steps.end();
        std::ranges::for_each(
            knownCausesOf(run, log.folder(), passed ? LogSpan() : failed->output, log.stop()),
            m_job.sink());
        return passed && run.totals.failed == 0 ? Status::Passed : Status::Failed;
    }

    Job& m_job;
    const Project& m_project;
    Question& m_question;
    const RunRequest& m_request;
    const CiRequest& m_wanted;
    ProgressSink m_progress;
    std::optional<Lock> m_lock;
    std::optional<Working> m_working;
    Run m_earlier;
    std::optional<RevisionCi> m_ci;
    const CiJob* m_definition = nullptr;
    JobPlan m_plan;
    std::optional<JobSite> m_site;
};

} // namespace

void performCiJob(Job& job, const Project& project, Question& question) {
    CiJobStages(job, project, question).perform();
}

bool canResumeAt(const Run& run, int step) {
    // What earlier steps installed has gone with the container.
    const bool inContainer = !run.fact(containerFact).isEmpty();
    if (!run.isOfCiJob() || run.verdict == Verdict::Running || inContainer || step < 0 ||
        step >= std::ssize(run.steps)) {
        return false;
    }
    // Steps that a failure kept from running cannot be passed over.
    const auto before = std::span(run.steps).first(step);
    const auto failed = std::ranges::find_if(
        before, [](const StepRecord& one) { return one.failsJob() && !one.carried; });
    return std::ranges::all_of(before, [](const StepRecord& one) { return one.end.has_value(); }) &&
           (failed == before.end() || failed + 1 == before.end());
}

RunRequest requestToResume(const Run& run, int step) {
    RunRequest request = run.request;
    request.ci.value().resumes = run.id;
    request.ci->from = step;
    request.targets.clear();
    request.group.clear();
    return request;
}

void openTerminalAtStep(const Run& run, int step) {
    if (runInJobSite(Project(run.request.project)) != run.id) {
        throw Error::blocked(
            {.code = "workspace-moved",
             .summary = tr("The workspace no longer holds this run."),
             .remedy = tr("Run the job again, then open the terminal from that run.")});
    }
    const Command& command = run.steps.at(step).command;
    if (command.wrapper.isContainer()) {
        throw Error::blocked(
            {.code = "unsupported-target",
             .summary = tr("This step ran in a container, which ended with the job.")});
    }
    startInTerminal(
        {.directory = QFileInfo(command.directory).isDir() ? command.directory : run.workspace,
         .environment = command.environment,
         .unset = command.unset});
}

} // namespace shakedown
