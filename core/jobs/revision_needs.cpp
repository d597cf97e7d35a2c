#include "jobs/revision_needs.h"

#include "environment/inference.h"
#include "environment/python_environment.h"
#include "jobs/revision_settings.h"
#include "model/error.h"
#include "model/text.h"
#include "model/version_range.h"

#include <QDir>

namespace shakedown {
namespace {

Dependencies withManifests(const RevisionSettings& settings, const ProjectFiles& files,
                           Doctor& doctor) {
    const Variables& environment = settings.build.environment;
    const auto isInstalled = [&](const QString& tool) {
        const Requirement need{.name = tool, .version = tool == "conan" ? ">=2" : ""};
        const auto found =
            doctor.search().onPath(factsOfTool(tool), doctor.withTools(environment, {need}));
        return found && isWithin(found->version, need.version);
    };
    // Either would compile for this machine, whatever the target is.
    const bool applies = settings.system == BuildSystem::CMake && !settings.crossCompiles;
    const Recipe found{.dependencies =
                           applies ? manifestDependencies(files, isInstalled) : Dependencies()};
    return overlaid(found, {.dependencies = settings.recipe.dependencies}).dependencies;
}

QList<Requirement> requirementsOfChoice(const ChosenDependency& one) {
    const DependencyChoice choice = one.choice();
    QList<Requirement> all = choice.requirements;
    for (Requirement& need : all) {
        need.neededBy = one.name + ": " + one.chosen;
    }
    if (choice.kind == ChoiceKind::Source && choice.build.isEmpty()) {
        all << Requirement{
            .name = "cmake", .origin = tr("the source build of %1").arg(one.name), .builds = true};
    }
    return all;
}

std::optional<QString> cachedPython(const RevisionSettings& settings, Doctor& doctor) {
    const PythonPlan& plan = *settings.needs.python;
    const FoundTool maker = pythonMakerOf(plan, doctor, settings.build.environment);
    const Cache cache(dataHome());
    const CacheKey key = cacheKeyOf(plan, maker, settings.build.checkout);
    return cache.has(key) && !plan.installsLocalFiles ? std::optional(cache.folderOf(key))
                                                      : std::nullopt;
}

bool mayComeWithPython(const Requirement& need, const PythonPlan& plan) {
    if (need.kind == NeedKind::Python || need.name == "python") {
        return true;
    }
    // A script may put anything on the PATH, and a conda package may hold anything.
    const bool brings = plan.setup.kind == PythonKind::Conda || !plan.setup.scripts.isEmpty();
    const QString package = factsOfTool(need.name).packages.value(Installer::Conda);
    return need.kind == NeedKind::Tool
               ? !plan.setup.scripts.isEmpty() || plan.mentions(need.name) || plan.mentions(package)
               : brings && (need.kind == NeedKind::Header || need.kind == NeedKind::Compiler ||
                            need.name == "cuda" || need.name == "cudnn" || need.name == "rust");
}

} // namespace

QString ownToolsFolder() {
    return dataHome() + "/tools";
}

RevisionNeeds needsOf(const RevisionSettings& settings, const TargetSettings& own,
                      const RunRequest& request, const ProjectFiles& files,
                      const std::stop_token& stop) {
    const BuildSettings& build = settings.build;
    RevisionNeeds needs{.patient = {settings.target, own.tools, build.checkout, ownToolsFolder()}};
    for (QString& folder : needs.patient.toolFolders) {
        folder = QDir::cleanPath(QDir(build.checkout).filePath(folder));
    }
    Doctor doctor(needs.patient, stop);
    const ProjectFiles ofProject = filesBelow(files, settings.recipe.source);
    const Circumstances here = circumstancesOf(settings.target, build.buildType);
    const bool isolated = own.choice.launcher.value_or(Launcher()).isolates() &&
                          settings.system == BuildSystem::Command;
    Circumstances built = here;
    built.os = settings.crossCompiles ? Os::Windows : (isolated ? Os::Linux : here.os);
    needs.dependencies = chooseDependencies(withManifests(settings, ofProject, doctor),
                                            {own.uses, build.environment, request.uses}, built);
    if (isolated) {
        if (settings.recipe.python && settings.recipe.python->kind != PythonKind::None) {
            throw Error::blocked(
                {.code = "unsupported-target",
                 .summary = tr(
                     "A Python environment cannot be made for a build in a container or in WSL."),
                 .remedy = tr("Have the build command make it, and choose none under Set up.")});
        }
        return needs; // What it builds with is in there.
    }
    const std::optional<PythonSetup>& python = settings.recipe.python;
    const bool runsPytest = settings.system == BuildSystem::Python && !(python && python->wheel);
    needs.python = planPython(python, files, build.environment, runsPytest);
    QList<Requirement> declared = settings.recipe.requirements;
    for (const ChosenDependency& one : std::as_const(needs.dependencies)) {
        declared += requirementsOfChoice(one);
    }
    declared.removeIf([&here](const Requirement& need) { return !need.when.holdsIn(here); });
    QList<Requirement> inferred =
        inferredRequirements(settings.system, ofProject, settings.target.api);
    inferred.removeIf(
        [&](const Requirement& need) { return need.name == "pytest" && !runsPytest; });
    for (const QString& tool : own.tools.keys()) {
        // So that a chosen folder is seen, and one that has gone is noticed.
        if (std::ranges::count(declared + inferred, tool, &Requirement::name) == 0 &&
            tool != "msys2" && tool != "cudnn" && !tool.contains(".h")) {
            inferred << Requirement{.name = tool, .origin = tr("your settings")};
        }
    }
    needs.requirements = joinedRequirements(declared, inferred);
    return needs;
}

FoundTool pythonMakerOf(const PythonPlan& plan, Doctor& doctor, const Variables& environment) {
    if (plan.setup.kind == PythonKind::Conda) {
        return {findConda(doctor.search(), environment)};
    }
    return doctor.pythonFor(plan.setup.version, environment).value_or(FoundTool());
}

bool hasPython(const RevisionSettings& settings, Doctor& doctor) {
    return settings.needs.python && cachedPython(settings, doctor);
}

std::vector<RequirementCheck> checksIn(const Variables& environment,
                                       const QList<Requirement>& requirements, Doctor& doctor) {
    std::vector<RequirementCheck> checks;
    for (const Requirement& need : requirements) {
        if (std::optional<RequirementCheck> check = doctor.check(need, environment)) {
            // Nothing can be built without the build system's own program.
            check->blocks |= check->status == Status::Failed && need.builds &&
                             (check->found.isEmpty() || need.name == "cmake");
            checks.push_back(*check);
        }
    }
    return checks;
}

std::vector<RequirementCheck> checksBeforehand(const RevisionSettings& settings, Doctor& doctor) {
    const RevisionNeeds& needs = settings.needs;
    Variables environment = settings.build.environment;
    if (!needs.python) {
        return checksIn(environment, needs.requirements, doctor);
    }
    const PythonPlan& plan = *needs.python;
    const std::optional<QString> cached = cachedPython(settings, doctor);
    std::vector<RequirementCheck> checks;
    if (plan.setup.kind == PythonKind::Venv) {
        checks.push_back(doctor.checkVenvMaker(plan.setup.version, environment));
    } else {
        const Requirement conda{.name = "conda", .optional = cached.has_value()};
        checks = checksIn(doctor.withTools(environment, {conda}), {conda}, doctor);
    }
    if (cached) {
        environment = withPythonEnvironment(environment, *cached, plan.setup.kind);
    }
    for (const Requirement& need : needs.requirements) {
        for (RequirementCheck check : checksIn(environment, {need}, doctor)) {
            const bool final =
                cached && (plan.setup.scripts.isEmpty() || need.kind == NeedKind::Python);
            const bool replaced =
                !cached && (need.kind == NeedKind::Python || plan.mentions(need.name));
            if (!final && mayComeWithPython(need, plan) &&
                (replaced || check.status == Status::Failed)) {
                check = {.name = check.name,
                         .status = Status::Skipped,
                         .needed = check.needed,
                         .found = tr("checked once the Python environment is active"),
                         .origin = check.origin};
            }
            if (std::ranges::count(checks, check.name, &RequirementCheck::name) == 0) {
                checks.push_back(check);
            }
        }
    }
    return checks;
}

} // namespace shakedown
