#include "reports/ci_json.h"

#include "model/verdict.h"
#include "reports/cause_json.h"
#include "reports/job_reports.h"
#include "reports/json_document.h"
#include "reports/json_report.h"
#include "reports/setup_json.h"

#include <QDir>

namespace shakedown {
namespace {

using report::listOf;

Json plannedStepJson(const PlannedStep& step) {
    return {{"name", step.name},
            {"action", step.action},
            {"why", step.why},
            {"script", step.script},
            {"place", step.place},
            {"hazards", step.hazards},
            {"safer_script", step.saferScript},
            {"runs_tests", step.runsTests},
            {"needs_edit", step.needsEdit}};
}

Json jobJson(const JobPlan& job) {
    return {{"id", job.id},
            {"name", job.name},
            {"provider", job.provider},
            {"file", job.file},
            {"matrix", job.matrix},
            {"runner", job.runner},
            {"runs_here", job.runsHere()},
            {"other_system", job.otherSystem},
            {"container", job.container},
            {"not_understood", job.notUnderstood},
            {"packages", listOf(job.packages,
                                [](const PackageNeed& one) {
                                    return Json{{"manager", one.manager}, {"name", one.name}};
                                })},
            {"steps", listOf(job.steps, plannedStepJson)}};
}

Json evidenceJson(const CiReport& report) {
    return {{"provider", report.provider},
            {"source", report.source},
            {"repository", report.repository},
            {"branch", report.branch},
            {"pull_request", report.pullRequest},
            {"failed_step", report.failedStep},
            {"cut_short", report.cutShort},
            {"variables", report.environment},
            {"seeds", listOf(report.seeds, [](const ShuffleSeed& one) {
                 return Json{
                     {"framework", one.framework}, {"entry", one.entry}, {"seed", one.seed}};
             })}};
}

Json reproductionJson(const Reproduction& reproduction) {
    Json json{{"answers", Json::array()}, {"against_ci", Json::array()}};
    for (const char* name : namesOf(Recurrence{})) {
        json[name] = Json::array();
    }
    for (const FailureAnswer& answer : reproduction.answers) {
        if (!answer.isStep) {
            json[nameOf(answer.recurrence)].push_back(answer.name);
        }
        json["answers"].push_back({{answer.isStep ? "step" : "test", answer.name},
                                   {"result", answer.recurrence},
                                   {"tries", answer.tries},
                                   {"same_message", answer.sameMessage},
                                   {"ci_message", answer.ciMessage},
                                   {"message", answer.message},
                                   {"why", answer.why}});
    }
    for (const Contrast& one : reproduction.contrasts) {
        json["against_ci"].push_back(
            {{"name", one.name}, {"ci", one.ci}, {"here", one.here}, {"differs", one.differs}});
    }
    return json;
}

} // namespace

Json report::ciJson(const Run& run, const QString& folder) {
    Json json = Json::object();
    if (run.imported) {
        json["job"] = run.imported->job;
        json["ci"] = evidenceJson(*run.imported);
    }
    if (run.isOfCiJob()) {
        const QString name = run.fact("Job");
        json["job"] = name.isEmpty() ? run.request.ci->job.id : name;
        json["job_id"] = run.request.ci->job.id;
        json["steps"] = listOf(run.steps, [&folder](const StepRecord& step) {
            return Json{{"name", step.name},
                        {"action", step.action},
                        {"why", step.why},
                        {"status", step.end.value_or(StepEnd::Skipped)},
                        {"seconds", step.seconds},
                        {"log", step.output.file.isEmpty()
                                    ? QString()
                                    : QDir::cleanPath(folder + "/" + step.output.file)}};
        });
    }
    if (run.reproduction) {
        json["reproduction"] = reproductionJson(*run.reproduction);
        if (!run.reproduction->job.isEmpty()) {
            json["job"] = run.reproduction->job;
        }
    }
    return json;
}

QByteArray jobsJson(const QString& commit, const std::vector<JobPlan>& jobs,
                    const QList<Diagnosis>& problems, const std::vector<RequirementCheck>& checks) {
    return report::document({{"commit", commit},
                             {"jobs", listOf(jobs, jobJson)},
                             {"requirements", listOf(checks, report::requirementJson)},
                             {"diagnoses", listOf(problems, report::diagnosisJson)}});
}

QByteArray importedJson(const std::vector<Run>& runs, const QString& folder) {
    Json json = parseJson(runJson(runs.front(), folder));
    json["runs"] = listOf(runs, [](const Run& run) {
        return Json{{"id", run.id},
                    {"commit", run.imported->commit},
                    {"verdict", run.verdict},
                    {"job", run.imported->job},
                    {"summary", headlineOf(run).sentence}};
    });
    return report::document(std::move(json));
}

} // namespace shakedown
