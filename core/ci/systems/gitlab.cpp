// GitLab's .gitlab-ci.yml.
#include "ci/providers.h"
#include "ci/systems/gitlab_config.h"
#include "ci/systems/machines.h"
#include "ci/systems/shell_lines.h"

#include <algorithm>

namespace shakedown::ci_systems::gitlab {
namespace {

constexpr const char* knownKeys =
    "script before_script after_script variables image tags stage parallel inherit extends needs "
    "dependencies services rules only except when allow_failure interruptible retry "
    "resource_group start_in coverage";

struct Entry {
    QString name;
    Variables matrix;
    int index = 1;
    int total = 1;
};

std::vector<Entry> entriesOf(const QString& name, const Yaml& parallel) {
    std::vector<Entry> entries;
    if (parallel.isScalar()) {
        const qsizetype total = parallel.text().toLongLong();
        limitEntries(total, parallel);
        for (qsizetype index = 1; index <= total; ++index) {
            entries.push_back({name + QString(" %1/%2").arg(index).arg(total)});
        }
    }
    for (const Yaml& group : parallel["matrix"].items()) {
        std::vector<Axis> axes;
        for (const auto& [key, values] : group.members()) {
            axes.push_back({key, flattened(values)});
        }
        for (const Yaml& combination : combinations(axes, group)) {
            QStringList values;
            for (const Yaml::Member& member : combination.members()) {
                values << member.value.text();
            }
            entries.push_back({name + ": [" + values.join(", ") + "]", variablesOf(combination)});
        }
        limitEntries(std::ssize(entries), parallel);
    }
    if (entries.empty()) {
        entries.push_back({name});
    }
    for (int index = 0; Entry & entry : entries) {
        entry.index = ++index;
        entry.total = static_cast<int>(entries.size());
    }
    return entries;
}

QString stageOf(const Yaml& job) {
    return firstOf({job["stage"].text(), "test"});
}

CiSystem systemOf(const Yaml& job) {
    const CiSystem named = systemNamed(textsOf(job["tags"]).join(' '));
    if (named != CiSystem::Unknown) {
        return named;
    }
    // Without either, the job is for a runner of the project's own, which may be anything.
    return job.has("image") || textsOf(job["tags"]).isEmpty() ? CiSystem::Linux : named;
}

QString slugOf(const QString& text) {
    static const QRegularExpression other("[^a-z0-9]");
    static const QRegularExpression ends("^-+|-+$");
    return text.toLower().replace(other, "-").left(63).remove(ends);
}

Variables predefined(const Yaml& job, const Entry& entry, const CiTrigger& trigger,
                     const JobFolders& folders) {
    const bool request = trigger.pullRequest > 0;
    Variables variables{
        {"CI", "true"},
        {"CI_BUILDS_DIR", nativePath(systemOf(job), folders.workspace.section('/', 0, -2))},
        {"CI_COMMIT_REF_NAME", trigger.branch},
        {"CI_COMMIT_REF_SLUG", slugOf(trigger.branch)},
        {"CI_COMMIT_SHA", trigger.commit},
        {"CI_COMMIT_SHORT_SHA", trigger.commit.left(8)},
        {"CI_JOB_ID", "1"},
        {"CI_JOB_NAME", entry.name},
        {"CI_JOB_NAME_SLUG", slugOf(entry.name)},
        {"CI_JOB_STAGE", stageOf(job)},
        {"CI_NODE_TOTAL", QString::number(entry.total)},
        {"CI_PIPELINE_ID", "1"},
        {"CI_PIPELINE_SOURCE", request                       ? "merge_request_event"
                               : trigger.event == "schedule" ? "schedule"
                                                             : "push"},
        {"CI_PROJECT_DIR", nativePath(systemOf(job), folders.workspace)},
        {"CI_PROJECT_NAME", trigger.repository.section('/', -1)},
        {"CI_PROJECT_NAMESPACE", trigger.repository.section('/', 0, -2)},
        {"CI_PROJECT_PATH", trigger.repository},
        {"GITLAB_CI", "true"}};
    if (job.has("parallel")) {
        variables["CI_NODE_INDEX"] = QString::number(entry.index);
    }
    if (request) {
        variables["CI_MERGE_REQUEST_IID"] = QString::number(trigger.pullRequest);
        variables["CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"] = trigger.branch;
        variables["CI_MERGE_REQUEST_TARGET_BRANCH_NAME"] = trigger.baseBranch;
    } else {
        variables["CI_COMMIT_BRANCH"] = trigger.branch;
    }
    return variables;
}

/// A variable may refer to any other, whatever their order.
class JobVariables {
public:
    JobVariables(const Yaml& job, const Entry& entry, const CiTrigger& trigger,
                 const JobFolders& folders)
        : m_job(job), m_home(folders.home), m_final(predefined(job, entry, trigger, folders)) {
        for (const auto& [name, value] : job["variables"].members()) {
            (saysNo(value["expand"]) ? m_final : m_written)[name] = textOrMember(value, "value");
        }
        m_written.insert(entry.matrix);
        while (!m_written.isEmpty()) {
            valueOf(QString(m_written.firstKey()), 0);
        }
    }

    [[nodiscard]] const Variables& all() const { return m_final; }
    /// Those that were referred to, and that only GitLab or the project's settings have.
    [[nodiscard]] const QStringList& missing() const { return m_missing; }

    QString expanded(const QString& text, int depth = 0) {
        static const QRegularExpression reference(R"(\$\$|\$(\w+)|\$\{(\w+)\})");
        return replacedWithin(text, reference, m_job, [&](const QRegularExpressionMatch& use) {
            return use.captured() == "$$"
                       ? QString("$")
                       : valueOf(use.captured(use.lastCapturedIndex()), depth + 1);
        });
    }

private:
    QString valueOf(const QString& name, int depth) {
        if (m_written.contains(name)) {
            const QString value = expanded(m_written.take(name), depth);
            m_allowance.spend(scalarAt(m_job, value), depth);
            m_final[name] = value;
        }
        if (!m_final.contains(name) && name != "HOME") {
            m_missing << name;
        }
        return m_final.value(name, name == "HOME" ? m_home : QString());
    }

    Yaml m_job;
    QString m_home;
    Variables m_final;
    Variables m_written;
    QStringList m_missing;
    Allowance m_allowance;
};

std::vector<ShellLine> linesOf(const Yaml& job, const QStringList& phases, When when) {
    const LineShell shell =
        isForWindows(systemOf(job)) ? LineShell::PowerShell : LineShell::StrictBash;
    std::vector<ShellLine> lines;
    for (const QString& phase : phases) {
        for (const Yaml& item : commandsOf(job[phase])) {
            lines.push_back({item, phase, item.text(), shell, when, when == When::Always});
        }
    }
    return lines;
}

StepList stepsOf(const Yaml& job, const Entry& entry, const CiSource& source,
                 const JobFolders& folders) {
    StepList list{.start = {.defined = JobVariables(job, entry, source.trigger, folders).all()}};
    const Variables& variables = list.start.defined;
    if (!QStringList{"none", "empty"}.contains(variables.value("GIT_STRATEGY"))) {
        const QString submodules = variables.value("GIT_SUBMODULE_STRATEGY");
        list.steps.push_back(
            checkoutStep(job, {{"submodules", submodules == "recursive" ? "recursive"
                                              : submodules == "normal"  ? "true"
                                                                        : "false"}}));
    }
    for (const auto& [name, place] : job["extends"].members()) {
        list.steps.push_back(actionStep(place, "extends: " + name));
    }
    if (flattened(job["script"]).empty() && !job.has("extends")) {
        if (!job.has("trigger") && !job.has("run")) {
            throw job.error(tr("The job \"%1\" has no script.").arg(entry.name));
        }
        list.steps.push_back(actionStep(job, job.has("run") ? "run" : "trigger"));
    }
    addShellSteps(list, linesOf(job, {"before_script", "script"}, When::Success), source);
    const size_t after = list.steps.size();
    addShellSteps(list, linesOf(job, {"after_script"}, When::Always), source);
    if (after < list.steps.size()) {
        list.steps[after].newShell = true;
    }
    // The runner has PowerShell stop at a cmdlet's error too.
    for (ListedStep& listed : list.steps) {
        if (listed.step.shell == commandLineOf(LineShell::PowerShell)) {
            listed.step.script.prepend("$ErrorActionPreference = 'Stop'\n");
        }
    }
    return list;
}

using Jobs = std::vector<std::pair<QString, Yaml>>;

/// The jobs whose files GitLab unpacks into this one's folder.
QStringList suppliersOf(const Yaml& job, const Jobs& jobs, const QStringList& stages) {
    QStringList named;
    const Yaml listed = job[job.has("dependencies") ? "dependencies" : "needs"];
    for (const Yaml& need : flattened(listed)) {
        if (!saysNo(need["artifacts"])) {
            named << textOrMember(need, "job");
        }
    }
    QStringList suppliers;
    for (const auto& [name, other] : jobs) {
        const bool supplies = listed.isNull()
                                  ? stages.indexOf(stageOf(other)) < stages.indexOf(stageOf(job))
                                  : named.contains(name);
        if (supplies && (other["artifacts"].has("paths") || other["artifacts"].has("untracked") ||
                         other["artifacts"]["reports"].has("dotenv"))) {
            suppliers << name;
        }
    }
    return suppliers;
}

QStringList leftOutOf(const Yaml& job, const Jobs& jobs, const Pipeline& pipeline) {
    QStringList names = pipeline.leftOut() + otherKeys(job, knownKeys) +
                        otherKeys(job["image"], "name pull_policy", "image.");
    for (const Yaml& service : flattened(job["services"])) {
        names << "services: " + textOrMember(service, "name");
    }
    for (const Yaml& rule :
         flattened(listAt(job, {job["rules"], pipeline.root()["workflow"]["rules"]}))) {
        for (const Yaml::Member& variable : rule["variables"].members()) {
            names << "rules.variables: " + variable.key;
        }
    }
    const QStringList stages = textsOf(pipeline.root()["stages"]);
    const QStringList suppliers = suppliersOf(
        job, jobs,
        QStringList(".pre") + (stages.isEmpty() ? QStringList{"build", "test", "deploy"} : stages) +
            QStringList(".post"));
    if (!suppliers.isEmpty()) {
        names << tr("the artifacts of %1").arg(clipped(suppliers.join(", "), 200));
    }
    return names;
}

void addEntries(CiDefinitions& found, const CiSource& source, const QString& key, const Yaml& job,
                const QStringList& leftOut) {
    for (const Entry& entry : entriesOf(key, job["parallel"])) {
        JobVariables variables(job, entry, source.trigger, {});
        const QString image = variables.expanded(textOrMember(job["image"], "name"));
        const QString tags = variables.expanded(textsOf(job["tags"]).join(", "));
        CiJob listed{.id = ".gitlab-ci.yml/" + entry.name,
                     .name = entry.name,
                     .key = key,
                     .provider = CiProvider::GitLab,
                     .file = job.file(),
                     .workflow = stageOf(job),
                     .matrix = entry.matrix,
                     .system = systemOf(job),
                     .runner = firstOf({tags, image}),
                     .architecture = architectureNamed(tags),
                     .notUnderstood = leftOut};
        if (!image.isEmpty() && listed.system == CiSystem::Linux) {
            listed.container = {.image = image};
        }
        for (const QString& name : variables.missing()) {
            listed.notUnderstood << "$" + name;
        }
        addJob(found, listed, job,
               [=](const JobFolders& at) { return stepsOf(job, entry, source, at); });
    }
}

void readJobs(const CiSource& source, CiDefinitions& found) {
    static const QStringList keywords{"after_script", "before_script", "cache",   "default",
                                      "image",        "services",      "spec",    "stages",
                                      "types",        "variables",     "workflow"};
    Pipeline pipeline(source, ".gitlab-ci.yml");
    Jobs jobs;
    for (const Yaml::Member& member : pipeline.root().members()) {
        if (!member.key.startsWith('.') && !keywords.contains(member.key) && member.value.isMap()) {
            if (std::ssize(jobs) + found.problems.size() >= mostJobs) {
                throw member.value.error(tr("There are more than %1 jobs.").arg(mostJobs));
            }
            attempt(found, [&] { jobs.emplace_back(member.key, pipeline.job(member.key)); });
        }
    }
    for (const auto& job : jobs) {
        attempt(found, [&] {
            addEntries(found, source, job.first, job.second, leftOutOf(job.second, jobs, pipeline));
        });
    }
    if (jobs.empty() && !pipeline.leftOut().isEmpty()) {
        throw pipeline.root().error(
            tr("Its jobs are not in this commit: %1").arg(pipeline.leftOut().join(", ")));
    }
}

} // namespace
} // namespace shakedown::ci_systems::gitlab

void shakedown::readGitLabCi(const CiSource& source, CiDefinitions& found) {
    if (source.paths.contains(".gitlab-ci.yml")) {
        ci_systems::attempt(found, [&] { ci_systems::gitlab::readJobs(source, found); });
    }
}
