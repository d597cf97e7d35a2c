#include "jobs/ci/revision_ci.h"

#include "git/lookups.h"
#include "model/platform.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QStandardPaths>

namespace shakedown {
namespace {

/// `owner/name`, as far as a URL or folder tells.
QString repositoryAt(const QString& location) {
    static const QRegularExpression parts(R"(([^/:\\]+)[/\\]([^/\\]+?)(?:\.git)?/*\z)");
    const QRegularExpressionMatch found = parts.match(location);
    return found.captured(1) + "/" + found.captured(2);
}

CiTrigger triggerOf(const Mirror& mirror, const Revision& revision, const CiReport& report) {
    CiTrigger trigger{.repository = report.repository.isEmpty()
                                        ? repositoryAt(originOf(mirror.source()))
                                        : report.repository,
                      .commit = revision.content(),
                      .event = report.event,
                      .branch = report.branch,
                      .pullRequest = report.pullRequest};
    const Revision named = revision.kind == RevisionKind::WorkingCopy
                               ? findRevision(mirror, "HEAD").value_or(revision)
                               : revision;
    if (trigger.branch.isEmpty() && named.kind == RevisionKind::Branch) {
        trigger.branch = named.name;
    } else if (trigger.branch.isEmpty() && named.kind == RevisionKind::RemoteBranch) {
        trigger.branch = named.name.section('/', 1);
    }
    if (revision.merge) {
        trigger.event = trigger.event.isEmpty() ? "pull_request" : trigger.event;
        trigger.headCommit = revision.merge->head;
        trigger.baseCommit = revision.merge->intoCommit;
    }
    return trigger;
}

/// CI's own paths have no spaces, so few scripts quote them. Where the folder's has, they get a
/// link.
QString plainPathTo(const QString& folder) {
    static const QRegularExpression plain(R"(\A[\w/.+@-]+\z)");
    if (onWindows || folder.contains(plain)) {
        return folder;
    }
    const QString own = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    return own.contains(plain) ? own + "/shakedown-" + digestOf(folder.toUtf8()).left(10) : folder;
}

JobFolders foldersOf(const Project& project, const CiTrigger& trigger) {
    // As on GitHub, no script has to quote it. It cannot be `..`, as the name comes from a log.
    static const QRegularExpression odd(R"([^\w.-]|\A\.)");
    const QString name = trigger.repository.section('/', -1).replace(odd, "_").left(60);
    const QString root = plainPathTo(project.ciFolder());
    const QString inner = name.isEmpty() ? "_" : name;
    return {.workspace = root + "/w/" + inner + "/" + inner,
            .home = root + "/home",
            .temporary = root + "/tmp",
            .tools = root + "/tools",
            .borrowed = root + "/actions"};
}

QString usesText(const CiStep& step) {
    QStringList lines{step.action};
    for (const auto& [name, value] : step.inputs.asKeyValueRange()) {
        lines << "  " + name + ": " + value;
    }
    return lines.join('\n');
}

PlannedStep plannedAsUsual(const CiStep& step, const StepPlan& usual, const QString& name) {
    return {.name = name,
            .place = step.line > 0 ? step.file + ":" + QString::number(step.line) : step.file,
            .action = usual.action,
            .why = usual.why,
            .script = step.script,
            .usualAction = usual.action,
            .usualScript = step.script,
            .uses = usesText(step),
            .hazards = usual.hazards,
            .saferScript = usual.saferScript,
            .conditionFails = step.condition == StepCondition::Fails,
            .runsTests = usual.runsTests,
            .needsEdit = usual.needsEdit};
}

/// A plan takes every step to pass, but in a reproduction one will not.
bool followsFailure(const CiStep& step) {
    static const QRegularExpression sign("fail", QRegularExpression::CaseInsensitiveOption);
    return step.condition == StepCondition::Fails && step.conditionText.contains(sign);
}

StepPlan planAfterFailure(CiStep step, const PlanSurroundings& around) {
    step.condition = StepCondition::Holds;
    StepPlan plan = planStep(step, around);
    if (plan.action != StepAction::Skip) {
        plan.why =
            tr("Runs only if an earlier step fails (its condition is %1).").arg(step.conditionText);
    }
    plan.needsEdit = false;
    plan.runsTests = false;
    plan.packages.clear();
    return plan;
}

void applyChoice(PlannedStep& planned, CiStep step, const StepChoice& choice,
                 const PlanSurroundings& around) {
    planned.chosen = true;
    planned.needsEdit = false;
    step.condition = StepCondition::Holds;
    if (choice.script) {
        planned.script = step.script = *choice.script;
        step.action.clear();
        step.problem.clear();
    }
    const StepPlan now = planStep(step, around);
    planned.hazards = now.hazards;
    if (choice.action == StepAction::Skip) {
        planned.action = StepAction::Skip;
        planned.why = tr("You turned it off.");
    } else if (step.script.trimmed().isEmpty()) {
        planned.action = now.action == StepAction::Replace ? now.action : StepAction::Skip;
        planned.why = now.why;
        planned.needsEdit = now.needsEdit;
    } else {
        planned.action = StepAction::Run;
        planned.why = choice.script ? tr("You edited it.") : tr("You turned it on.");
        if (!now.hazards.isEmpty()) {
            planned.why += " " + tr("It will change this machine, or publish.");
        }
    }
}

QString titleOf(CiSystem system) {
    constexpr std::array titles{"", "Linux", "Windows", "macOS", "another system"};
    return tr(titles.at(static_cast<std::size_t>(system)));
}

} // namespace

std::optional<LauncherKind> containerEngine() {
    for (const LauncherKind kind : {LauncherKind::Podman, LauncherKind::Docker}) {
        if (!onWindows && !findProgram(nameOf(kind)).isEmpty()) {
            return kind;
        }
    }
    return std::nullopt;
}

StepOutcome outcomeWithout(const CiStep& step, const StepPlan& plan) {
    if (step.condition == StepCondition::Fails) {
        return {.end = StepEnd::Skipped};
    }
    return {.end = StepEnd::Passed, .environment = plan.keptVariables, .path = plan.keptPath};
}

RevisionCi::RevisionCi(const Project& project, Mirror mirror, Revision revision,
                       const CiReport& report)
    : m_mirror(std::move(mirror)), m_revision(std::move(revision)),
      m_trigger(triggerOf(m_mirror, m_revision, report)), m_folders(foldersOf(project, m_trigger)),
      m_others(std::make_shared<OtherRepositories>(m_mirror.stop(),
                                                   std::bind_front(&Mirror::report, m_mirror))) {
    m_definitions = readDefinitions(
        {.trigger = m_trigger,
         .paths = m_mirror.paths(m_trigger.commit),
         .read = std::bind_front(&Mirror::file, m_mirror, m_trigger.commit),
         .borrow = [others = m_others](const RepositoryRef& other, const QString& path) {
             const CommitInMirror found = others->find(other);
             return found.mirror.file(found.commit, path);
         }});
}

const CiJob& RevisionCi::job(const QString& id) const {
    const std::vector<CiJob>& jobs = m_definitions.jobs;
    if (const auto found = std::ranges::find(jobs, id, &CiJob::id); found != jobs.end()) {
        return *found;
    }
    const auto namesakes = std::ranges::count(jobs, id, &CiJob::name);
    if (namesakes == 1) {
        return *std::ranges::find(jobs, id, &CiJob::name);
    }
    QStringList evidence;
    for (const Diagnosis& problem : m_definitions.problems) {
        evidence << problem.summary;
    }
    QStringList ids;
    for (const CiJob& one : jobs) {
        if (namesakes == 0 || one.name == id) {
            ids << one.id;
        }
    }
    const QStringList alike = ids.filter(id, Qt::CaseInsensitive);
    evidence += alike.isEmpty() ? ids : alike;
    throw Error::input({.code = "unknown-job",
                        .summary = (namesakes > 1 ? tr("%1 has several CI jobs named “%2”.")
                                                  : tr("%1 has no CI job “%2”."))
                                       .arg(m_revision.name, id),
                        .evidence = evidence.mid(0, 12),
                        .remedy = tr("Choose one on the Reproduce CI page, or from `ci list`.")});
}

JobPlan RevisionCi::outlineOf(const CiJob& job) {
    const CiSystem own = onWindows ? CiSystem::Windows : CiSystem::Linux;
    return {.id = job.id,
            .name = job.name,
            .provider = job.provider,
            .file = job.file,
            .workflow = job.workflow,
            .matrix = job.matrix,
            .runner = job.runner,
            .otherSystem = job.system == own ? QString() : titleOf(job.system),
            .container = job.container.value_or(JobContainer()).image,
            .notUnderstood = job.notUnderstood};
}

JobPlan RevisionCi::plan(const CiJob& job, const QList<StepChoice>& choices,
                         const Variables& variables) const {
    JobPlan plan = outlineOf(job);
    plan.inContainer = job.container && containerEngine();
    const std::unique_ptr<StepSequence> sequence = job.begin(m_folders);
    QList<CiStep> checkouts;
    PlanSurroundings around{.folders = m_folders,
                            .read =
                                [&](const QString& path) {
                                    return fileAsPlanned(path, checkouts, sequence->borrowed());
                                },
                            .inContainer = plan.inContainer};
    UniqueNames names;
    while (std::optional<CiStep> step = sequence->next()) {
        throwIfCancelled(m_mirror.stop());
        step->environment.insert(variables);
        const bool afterFailure = followsFailure(*step);
        const StepPlan usual =
            afterFailure ? planAfterFailure(*step, around) : planStep(*step, around);
        PlannedStep& planned = plan.steps.emplace_back(
            plannedAsUsual(*step, usual, names.take(step->name.simplified())));
        planned.conditionFails = planned.conditionFails && !afterFailure;
        if (const auto choice = std::ranges::find(choices, planned.name, &StepChoice::name);
            choice != choices.end()) {
            applyChoice(planned, *step, *choice, around);
        }
        for (const PackageNeed& package : usual.packages) {
            if (!plan.packages.contains(package)) {
                plan.packages << package;
            }
        }
        around.installPrefixes = usual.installPrefixes;
        if (usual.replacement == Replacement::Checkout) {
            checkouts.prepend(*step);
            const QString other = step->inputs.value("repository");
            if (planned.action == StepAction::Replace && !other.isEmpty() &&
                !other.contains("${{") && other != m_trigger.repository) {
                planned.why = tr("Shakedown fetches %1 and checks it out.").arg(other);
            }
        }
        sequence->finished(planned.action == StepAction::Skip || afterFailure
                               ? outcomeWithout(*step, usual)
                               : StepOutcome());
    }
    return plan;
}

JobCheckout RevisionCi::checkoutOf(const CiStep& step) const {
    const QString folder =
        QDir::cleanPath(QDir(m_folders.workspace).filePath(step.inputs.value("path")));
    // Azure's checkouts lie beside the workspace.
    if (!folder.startsWith(QFileInfo(m_folders.workspace).path() + "/")) {
        throw Error::input({.code = "bad-ci-definition",
                            .summary = tr("The path %1 is outside the workspace.").arg(folder)});
    }
    const bool submodules = QStringList{"true", "recursive"}.contains(
        step.inputs.value("submodules"), Qt::CaseInsensitive);
    // An expression that is left names the pull request's own repository or branch.
    const auto known = [&step](const char* input) {
        return step.inputs.value(input).contains("${{") ? QString() : step.inputs.value(input);
    };
    const QString repository = known("repository");
    const QString ref = known("ref");
    if (!repository.isEmpty() &&
        repository.compare(m_trigger.repository, Qt::CaseInsensitive) != 0) {
        return {m_others->find({repository, ref}), folder, submodules};
    }
    // What started the job means the commit that it had then, wherever that name points now.
    const bool own = ref.isEmpty() || ref.startsWith("refs/pull/") || ref == m_trigger.branch ||
                     ref == "refs/heads/" + m_trigger.branch;
    return {{m_mirror, own ? m_trigger.commit : m_mirror.resolve(ref).content()},
            folder,
            submodules,
            own && !m_revision.merge ? m_trigger.branch : QString()};
}

std::optional<QByteArray> RevisionCi::fileAsPlanned(const QString& path,
                                                    const QList<CiStep>& checkouts,
                                                    const QList<RepositoryRef>& borrowed) const {
    try {
        for (const RepositoryRef& other : borrowed) {
            if (const QString folder = m_folders.of(other) + "/"; path.startsWith(folder)) {
                const CommitInMirror found = m_others->find(other);
                return found.mirror.file(found.commit, path.mid(folder.size()));
            }
        }
        for (const CiStep& step : checkouts) {
            const QString folder =
                QDir::cleanPath(QDir(m_folders.workspace).filePath(step.inputs.value("path"))) +
                "/";
            if (path.startsWith(folder)) {
                const CommitInMirror found = checkoutOf(step).source;
                return found.mirror.file(found.commit, path.mid(folder.size()));
            }
        }
    } catch (const Error&) {
        return std::nullopt; // The run reports it, and reads each script again before it is called.
    }
    return std::nullopt;
}

} // namespace shakedown
