// The stages, jobs and variables of Azure Pipelines.
#include "ci/providers.h"
#include "ci/systems/azure_steps.h"
#include "ci/systems/azure_templates.h"
#include "ci/systems/machines.h"

namespace shakedown::ci_systems::azure {
namespace {

/// Of a pipeline, a stage or a job, as a pipeline with one job has that job's keys.
constexpr const char* knownKeys =
    "name trigger pr schedules resources stages jobs steps variables pool strategy container stage "
    "job displayName dependsOn condition continueOnError cancelTimeoutInMinutes timeoutInMinutes "
    "workspace lockBehavior appendCommitMessageToRunName";

/// A job, after the pipeline and the stage that hold it.
using Levels = std::vector<Yaml>;

struct Leg {
    QString name;
    Yaml variables;
};

Variables ofTrigger(const CiTrigger& trigger) {
    const bool request = trigger.pullRequest > 0;
    const QString number = QString::number(trigger.pullRequest);
    const QString ref = request ? "refs/pull/" + number + "/merge" : "refs/heads/" + trigger.branch;
    Variables variables{{"BUILD_BUILDID", "1"},
                        {"BUILD_BUILDNUMBER", "1"},
                        {"BUILD_REASON", request                       ? "PullRequest"
                                         : trigger.event == "schedule" ? "Schedule"
                                                                       : "IndividualCI"},
                        {"BUILD_REPOSITORY_NAME", trigger.repository},
                        {"BUILD_SOURCEBRANCH", ref},
                        {"BUILD_SOURCEBRANCHNAME", ref.section('/', -1)},
                        {"BUILD_SOURCEVERSION", trigger.commit},
                        {"TF_BUILD", "True"}};
    if (request) {
        variables["SYSTEM_PULLREQUEST_PULLREQUESTNUMBER"] = number;
        variables["SYSTEM_PULLREQUEST_SOURCEBRANCH"] = trigger.branch;
        variables["SYSTEM_PULLREQUEST_TARGETBRANCH"] = trigger.baseBranch;
    }
    return variables;
}

Variables ofAgent(const CiJob& job, const JobFolders& folders) {
    const QString above = folders.workspace.section('/', 0, -2);
    Variables variables{{"AGENT_BUILDDIRECTORY", above},
                        {"AGENT_TEMPDIRECTORY", folders.temporary},
                        {"AGENT_TOOLSDIRECTORY", folders.tools},
                        {"AGENT_WORKFOLDER", above},
                        {"BUILD_ARTIFACTSTAGINGDIRECTORY", folders.temporary},
                        {"BUILD_BINARIESDIRECTORY", folders.tools},
                        {"BUILD_REPOSITORY_LOCALPATH", folders.workspace},
                        {"BUILD_SOURCESDIRECTORY", folders.workspace},
                        {"BUILD_STAGINGDIRECTORY", folders.temporary},
                        {"COMMON_TESTRESULTSDIRECTORY", folders.temporary},
                        {"PIPELINE_WORKSPACE", above},
                        {"SYSTEM_ARTIFACTSDIRECTORY", folders.temporary},
                        {"SYSTEM_DEFAULTWORKINGDIRECTORY", folders.workspace}};
    for (QString& folder : variables) {
        folder = nativePath(job.system, folder);
    }
    variables["AGENT_JOBNAME"] = variables["SYSTEM_JOBDISPLAYNAME"] = job.name;
    variables["SYSTEM_JOBID"] = "1";
    variables["SYSTEM_JOBNAME"] = job.key;
    variables["AGENT_OS"] = isForWindows(job.system)        ? "Windows_NT"
                            : job.system == CiSystem::MacOs ? "Darwin"
                                                            : "Linux";
    variables["AGENT_OSARCHITECTURE"] = job.architecture == "arm64" ? "ARM64" : "X64";
    return variables;
}

/// A `$[ ]` that cannot be worked out stays as it is.
QString atRunTime(const Yaml& value, const Variables& variables) {
    const QString text = value.text().trimmed();
    if (!text.startsWith("$[") || !text.endsWith(']')) {
        return value.text();
    }
    const auto variable = [&](const QString& name) -> std::optional<Yaml> {
        const QString other = variables.value(environmentName(name));
        return other.startsWith("$[") ? std::nullopt : std::optional(scalarAt(value, other));
    };
    const auto result = evaluated(text.mid(2).chopped(1), {.variable = variable}, value);
    return result ? result->text() : text;
}

Variables variablesFor(const Levels& levels, const Leg& leg, Variables variables) {
    Members written;
    for (const Yaml& level : levels) {
        const Yaml section = variablesSection(level["variables"]);
        std::ranges::copy(section.members(), std::back_inserter(written));
    }
    std::ranges::copy(leg.variables.members(), std::back_inserter(written));
    for (const auto& [name, value] : written) {
        variables[environmentName(name)] = value.text();
    }
    for (const auto& [name, value] : written) {
        if (QString& kept = variables[environmentName(name)]; kept == value.text()) {
            kept = atRunTime(value, variables);
        }
    }
    return variables;
}

std::vector<Leg> legsOf(const Yaml& strategy) {
    std::vector<Leg> legs;
    limitEntries(std::ssize(strategy["matrix"].members()), strategy["matrix"]);
    for (const auto& [name, variables] : strategy["matrix"].members()) {
        legs.push_back({name, variables});
    }
    const qsizetype slices = strategy["parallel"].text().toLongLong();
    limitEntries(slices, strategy);
    for (qsizetype slice = 1; slice <= slices; ++slice) {
        const QString position = QString::number(slice);
        legs.push_back(
            {position, mapAt(strategy, {{"System.JobPositionInPhase", scalarAt(strategy, position)},
                                        {"System.TotalJobsInPhase", strategy["parallel"]}})});
    }
    return legs.empty() ? std::vector{Leg()} : legs;
}

void describeMachine(CiJob& job, const Levels& levels, const Variables& variables) {
    const auto text = [&](const Yaml& value) {
        return withMacros(atRunTime(value, variables), variables, value);
    };
    Yaml pool;
    for (const Yaml& level : levels) {
        pool = level["pool"].isNull() ? pool : level["pool"];
    }
    job.runner = firstOf({text(pool["vmImage"]), text(pool["name"]), text(pool), "ubuntu-latest"});
    job.system =
        systemNamed(job.runner + " " + textsOf(pool["demands"]).join(' ').replace('_', ' '));
    job.architecture = architectureNamed(job.runner);

    Yaml container = levels.back()["container"];
    for (const Yaml& resource : levels.front()["resources"]["containers"].items()) {
        if (container.isScalar() && resource["container"].text() == text(container)) {
            container = resource;
        }
    }
    if (const QString image = text(container.isMap() ? container["image"] : container);
        !image.isEmpty()) {
        job.container = {image, variablesOf(container["env"])};
        job.notUnderstood += otherKeys(container, "container image env", "container.");
    }
}

QStringList leftOutOf(const Levels& levels) {
    QStringList names;
    for (const Yaml& level : levels) {
        names += otherKeys(level, knownKeys);
        for (const Yaml& item :
             level["variables"].isList() ? level["variables"].items() : Levels()) {
            for (const QString& key : QStringList{"group", "template"}) {
                if (item.has(key)) {
                    names << "variables." + key + ": " + item[key].text();
                }
            }
        }
    }
    const Yaml strategy = levels.back()["strategy"];
    if (strategy["matrix"].isScalar()) {
        names << "matrix: " + strategy["matrix"].text();
    }
    return names + otherKeys(strategy, "matrix maxParallel parallel", "strategy.");
}

void addLegs(CiDefinitions& found, const CiTrigger& trigger, const Levels& levels) {
    const Yaml& written = levels.back();
    const Yaml& stage = levels[1];
    Yaml steps = written["steps"];
    // A deployment's steps are under its strategy, and they publish.
    if (written.has("deployment")) {
        steps = listAt(written, {mapAt(written, {{"deployment", written["deployment"]}})});
    }
    if (steps.isNull()) {
        throw written.error(tr("The job has no steps."));
    }
    for (const Leg& leg : legsOf(written["strategy"])) {
        const QString key = firstOf({written["job"].text(), written["deployment"].text(), "Job"});
        const Variables variables = variablesFor(levels, leg, ofTrigger(trigger));
        QStringList id{levels.front().file(), stage["stage"].text(),
                       (key + " " + leg.name).trimmed()};
        id.removeAll(QString());
        CiJob job{.id = id.join('/'),
                  .name =
                      (firstOf({written["displayName"].text(), key}) + " " + leg.name).trimmed(),
                  .key = key,
                  .provider = CiProvider::Azure,
                  .file = levels.front().file(),
                  .workflow = firstOf({stage["displayName"].text(), stage["stage"].text()}),
                  .matrix = variablesOf(leg.variables),
                  .notUnderstood = leftOutOf(levels)};
        describeMachine(job, levels, variables);
        for (const auto& [name, value] : variables.asKeyValueRange()) {
            if (value.startsWith("$[") && value.contains("dependencies", Qt::CaseInsensitive)) {
                job.notUnderstood << name + ": " + value;
            }
        }
        listedSteps(steps, job.system, {}, job.notUnderstood);
        addJob(found, job, written, [=](const JobFolders& folders) {
            QStringList named;
            return StepList{{.defined = variablesFor(
                                 levels, leg, overlaid(ofTrigger(trigger), ofAgent(job, folders)))},
                            listedSteps(steps, job.system, folders, named)};
        });
    }
}

void refuseBorrowed(const Yaml& item) {
    if (item.has("template")) {
        throw item.error(
            tr("The template %1 is in another repository.").arg(item["template"].text()));
    }
}

void readPipeline(const CiSource& source, const Yaml& written, CiDefinitions& found) {
    const Yaml root = expandedPipeline(source, written, ofTrigger(source.trigger));
    refuseBorrowed(root["extends"]);
    const Yaml pipeline = mapAt(written, root.members());
    const Yaml onlyJob = without(pipeline, {"variables"});
    const Yaml onlyStage = mapAt(written, {{"jobs", root.has("jobs") ? root["jobs"] : onlyJob}});
    for (const Yaml& stage : (root.has("stages") ? root["stages"] : onlyStage).items()) {
        attempt(found, [&] { refuseBorrowed(stage); });
        for (const Yaml& job : stage["jobs"].items()) {
            attempt(found, [&] {
                refuseBorrowed(job);
                addLegs(found, source.trigger, {pipeline, stage, job});
            });
        }
    }
}

} // namespace
} // namespace shakedown::ci_systems::azure

void shakedown::readAzurePipelines(const CiSource& source, CiDefinitions& found) {
    static const QRegularExpression usual(R"(^\.?(azure-pipelines|vsts-ci)\.ya?ml$)");
    static const QRegularExpression possible(
        R"(^(\.?ci/|\.)?azure(-?pipelines[^/]*|(-?pipelines)?/[^/]+)\.ya?ml$)");
    for (const QString& path : source.paths) {
        if (!path.contains(usual) && !path.contains(possible)) {
            continue;
        }
        ci_systems::attempt(found, [&] {
            // A pipeline can have any name. What tells it from a template is that it has a trigger.
            const Yaml root = ci_systems::firstDefinition(source, {path});
            if (root.isMap() && (path.contains(usual) || root.has("trigger") || root.has("pr") ||
                                 root.has("schedules"))) {
                ci_systems::azure::readPipeline(source, root, found);
            }
        });
    }
}
