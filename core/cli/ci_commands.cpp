#include "cli/commands.h"
#include "jobs/ci/evidence_import.h"
#include "jobs/ci/job_run.h"
#include "jobs/ci/reproduce.h"
#include "jobs/ci/survey.h"
#include "jobs/import_job.h"
#include "jobs/run_job.h"
#include "model/text.h"
#include "reports/job_reports.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

Answer listJobs(const Arguments& arguments, const std::stop_token& stop) {
    const CiSurvey survey =
        surveyCi({.project = arguments.operand(), .ref = arguments.value("ref")}, WithSteps::Yes,
                 stop, showActivity);
    return {arguments.json()
                ? jobsJson(survey.revision.commit, survey.jobs, survey.problems)
                : jobsText(survey.jobs, survey.problems, arguments.has("steps")).toUtf8(),
            survey.problems.isEmpty() ? Exit::Good : Exit::BadInput};
}

/// Of several jobs that failed, the one that --job names, or else the first.
QString importedId(const Arguments& arguments, const std::stop_token& stop) {
    const QStringList sources = arguments.values("log") + arguments.values("url");
    if (sources.isEmpty()) {
        return arguments.value("imported");
    }
    const std::vector<Run> runs = importEvidence(arguments.operand(), sources, stop, showActivity);
    const QString wanted = arguments.value("job");
    const auto named = std::ranges::find_if(runs, [&wanted](const Run& one) {
        return !wanted.isEmpty() && !one.imported->job.isEmpty() &&
               wanted.endsWith(one.imported->job);
    });
    const Run& chosen = named == runs.end() ? runs.front() : *named;
    for (const Note& note : chosen.notes) {
        if (note.diagnosis.code == unreadableResults) {
            throw Error::input(note.diagnosis);
        }
        tell(note.diagnosis.summary);
    }
    for (const Run& other : runs) {
        if (other.id != chosen.id) {
            tell(tr("Also imported: %1. To reproduce it: --imported %2")
                     .arg(other.imported->job, other.id));
        }
    }
    return chosen.id;
}

/// Empty for the recipe.
QString jobToRun(const RunRequest& request, const Arguments& arguments,
                 const std::stop_token& stop) {
    if (arguments.has("job") || arguments.has("target")) {
        return arguments.value("job");
    }
    const CiSurvey survey = surveyCi(request, WithSteps::No, stop, showActivity);
    if (survey.likely.size() > 1) {
        throw Error::input(
            {.code = "unknown-job",
             .summary = tr("The log does not tell which of these jobs it is of."),
             .evidence = survey.likely.mid(0, 30),
             .remedy = tr("Name one with --job, or run its tests by the recipe with --target.")});
    }
    for (const Diagnosis& problem :
         survey.likely.isEmpty() ? survey.problems : QList<Diagnosis>()) {
        tell(problem.summary);
    }
    if (survey.likely.isEmpty()) {
        tell(tr("No job of the CI definition fits, so its tests run by the recipe."));
    }
    return survey.likely.value(0);
}

/// A step is named by its number or its name.
QList<StepChoice> choicesFrom(const Arguments& arguments, const RunRequest& request,
                              const std::stop_token& stop) {
    QList<StepChoice> choices = request.ci->job.steps;
    if (!arguments.has("skip") && !arguments.has("allow") && !arguments.has("edit")) {
        return choices;
    }
    const JobPlan plan = reviewPlan(request, stop, showActivity).plan;
    const auto choose = [&](const QString& which, StepAction action,
                            const std::optional<QString>& script) {
        const QString name = plan.steps.value(which.toInt() - 1, {.name = which}).name;
        if (std::ranges::count(plan.steps, name, &PlannedStep::name) == 0) {
            throw usageError(tr("The job has no step “%1”. --plan lists its steps.").arg(which));
        }
        choices.removeIf([&name](const StepChoice& one) { return one.name == name; });
        choices << StepChoice{name, action, script};
    };
    for (const QString& which : arguments.values("skip")) {
        choose(which, StepAction::Skip, {});
    }
    for (const QString& which : arguments.values("allow")) {
        choose(which, StepAction::Run, {});
    }
    for (const QString& edit : arguments.values("edit")) {
        if (!edit.contains('=')) {
            throw usageError(tr("--edit takes STEP=SCRIPT."));
        }
        choose(edit.section('=', 0, 0), StepAction::Run, edit.section('=', 1));
    }
    return choices;
}

RunRequest ciRequestFrom(const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.has("resume") != arguments.has("from")) {
        throw usageError(tr("--resume and --from go together."));
    }
    if (arguments.has("resume")) {
        const Run earlier = Store(dataHome()).load(arguments.value("resume"));
        if (!earlier.isOfCiJob() ||
            earlier.request.project != Project(arguments.operand()).source().location) {
            throw usageError(tr("Run %1 is not of a CI job of this project.").arg(earlier.id));
        }
        RunRequest request = requestToResume(earlier, arguments.count("from", mostAttempts) - 1);
        request.environment.insert(arguments.variables("env"));
        request.ci->tries = arguments.count("tries", mostAttempts, request.ci->tries);
        return request;
    }
    if (!arguments.has("job") && !arguments.has("log") && !arguments.has("url") &&
        !arguments.has("imported")) {
        throw usageError(tr("`ci run` needs --job, --log or --url."));
    }
    if (arguments.has("job") && (arguments.has("target") || arguments.has("find-cause"))) {
        throw usageError(
            tr("--target and --find-cause run by the recipe, so they cannot go with --job."));
    }
    RunRequest request{.project = arguments.operand(),
                       .ref = arguments.value("ref"),
                       .target = arguments.value("target", "cpu"),
                       .environment = arguments.variables("env"),
                       .mergeInto = arguments.value("merge-into"),
                       .ci = CiRequest{.tries = arguments.count("tries", mostAttempts, usualTries),
                                       .findCause = arguments.has("find-cause")}};
    request.ci->evidence = importedId(arguments, stop);
    if (!arguments.has("ref")) {
        request = atCommitOfEvidence(request, stop, showActivity);
    }
    request.ci->job.id = request.ci->findCause ? QString() : jobToRun(request, arguments, stop);
    return request;
}

Answer showPlan(const RunRequest& request, const Arguments& arguments,
                const std::stop_token& stop) {
    const PlanReview review = reviewPlan(request, stop, showActivity);
    QString text = jobsText({review.plan}, {}, true);
    const std::vector<RequirementCheck> checks = packageChecksOf(review.plan, stop);
    text += checks.empty() ? QString() : tr("Packages that CI installs:\n");
    for (const RequirementCheck& check : checks) {
        text += QString("%1 %2: %3\n").arg(nameOf(check.status), check.name, check.detail());
        for (const Command& command : check.installs.value(0).commands) {
            text += "    " + shellLine(command) + '\n';
        }
    }
    return {arguments.json() ? jobsJson(review.commit, {review.plan}, {}, checks) : text.toUtf8()};
}

Answer runCi(const Arguments& arguments, const std::stop_token& stop) {
    RunRequest request = ciRequestFrom(arguments, stop);
    JobChoice& job = request.ci->job;
    if (!job.id.isEmpty()) {
        job.steps = choicesFrom(arguments, request, stop);
    } else if (std::ranges::any_of(QStringList{"plan", "save-as", "skip", "allow", "edit"},
                                   std::bind_front(&Arguments::has, &arguments))) {
        throw usageError(tr("No job is known, so there is no plan. Name one with --job."));
    }
    if (arguments.has("save-as")) {
        const PlanReview review = reviewPlan(request, stop, showActivity);
        saveJobAsTarget(Project(request.project), arguments.value("save-as"),
                        {review.plan.id, job.steps});
    }
    if (arguments.has("plan") || arguments.has("save-as")) {
        return showPlan(request, arguments, stop);
    }
    const EventSink progress = [](const Event& event) {
        showProgress(event);
        if (const auto* step = std::get_if<StepRecord>(&event); step != nullptr && step->end) {
            tell(QString("  %1: %2").arg(nameOf(*step->end), step->name));
        }
    };
    const Run run = request.ci->findCause ? findCiCause(request, progress, stop)
                                          : runJob(request, progress, stop);
    return {reportOf(run, arguments), exitFor(run.verdict, run.errorKind)};
}

} // namespace

std::vector<Subcommand> ciCommands() {
    const QCommandLineOption ref(
        "ref", tr("Default: the commit that the log names, or else the working copy"), "R");
    return {
        {"ci list",
         {"REPO"},
         tr("List the jobs of the CI definition"),
         {{"ref", tr("Default: the working copy"), "R"}, {"steps", tr("With the plan for each")}},
         listJobs},
        {"ci run",
         {"REPO"},
         tr("Run a CI job here, or reproduce a CI failure"),
         {{"job", tr("A job's id or name"), "ID"},
          {"log", tr("A log, result file or zip; may be repeated"), "FILE"},
          {"url", tr("A GitHub run, job or pull request"), "URL"},
          {"imported", tr("A log that was imported earlier"), "RUN"},
          ref,
          {"merge-into", tr("With --ref, test its merge into this"), "R"},
          {"plan", tr("Show the plan, and run nothing")},
          {"skip", tr("Skip a step, by number or name; may be repeated"), "STEP"},
          {"allow", tr("Run a step that the plan skips; may be repeated"), "STEP"},
          {"edit", tr("Run this in place of a step; may be repeated"), "STEP=SCRIPT"},
          {"env", tr("A variable for every step; may be repeated"), "K=V"},
          {"tries", tr("For a test that passes here. Default: 5"), "N"},
          {"target", tr("Run the failed tests by the recipe on this target, not by the job"), "T"},
          {"find-cause", tr("Run by the recipe, then experiment on what failed in CI")},
          {"resume", tr("Go on in this run's workspace"), "RUN"},
          {"from", tr("The number of the step to go on at"), "N"},
          {"save-as", tr("Keep the job and its plan as a target, and run nothing"), "NAME"}},
         runCi}};
}

} // namespace shakedown::cli
