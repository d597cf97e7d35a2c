#include "jobs/setup_job.h"

#include "environment/inference.h"
#include "jobs/dependency_setup.h"
#include "jobs/revisions.h"
#include "model/text.h"
#include "process/files.h"
#include "recipe/recipe_file.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

bool isReady(const QString& name, const DependencyChoice& choice, const BuildSettings& build) {
    if (choice.kind == ChoiceKind::Folder) {
        const QString folder = folderOf(choice, build);
        const QString inside = relativeIfInside(build.checkout, folder);
        return inside != folder || QFileInfo(folder).isDir();
    }
    return choice.kind == ChoiceKind::System ||
           (choice.kind == ChoiceKind::Prebuilt &&
            isCached(Cache(dataHome()), archiveOf(name, choice)));
}

/// As the window names one that the user has browsed to.
bool isPickedFolder(const QString& choice) {
    static const QRegularExpression picked(R"(\Afolder(?:-\d+)?\z)");
    return QDir::isAbsolutePath(choice) || choice.contains(picked);
}

void addDependency(SetupReport& report, const ChosenDependency& one, const BuildSettings& build) {
    DependencyState state{one.name, one.chosen, one.chosenBy};
    for (const auto& [name, choice] : one.offers.asKeyValueRange()) {
        state.offers << DependencyOffer{name, choice.kind, originOf(choice),
                                        isReady(one.name, choice, build), choice.when};
    }
    report.dependencies.push_back(state);
    const DependencyChoice choice = one.choice();
    // One in the repository is not there until it is checked out.
    const QString folder =
        choice.kind == ChoiceKind::Folder ? folderOf(choice, build) : build.checkout;
    const QString fault =
        folder.startsWith(build.checkout) ? one.problem : faultOfRoot(folder, one);
    if (!fault.isEmpty()) {
        report.requirements.push_back({.name = tr("Dependency %1").arg(one.name),
                                       .blocks = true,
                                       .place = one.problem.isEmpty() ? folder : QString(),
                                       .instructions = fault});
    }
}

} // namespace

SetupReport diagnoseSetup(const RunRequest& request, const std::stop_token& stop) {
    const Project project(request.project);
    const Mirror mirror = project.mirror(stop);
    const QString commit =
        resolveRevisions(mirror, request, [](const Event&) {})[Side::Head].content();
    const ProjectFiles files = [&](const QString& path) {
        return mirror.file(commit, path);
    };
    const Recipe recipe =
        layeredRecipe(committedRecipe(mirror, commit), project.settings(), request);
    Checkout unwritten{.folder = project.workspace(Side::Head)};
    for (const QString& path : mirror.paths(commit)) {
        unwritten.files.insert(path, {});
    }
    const RevisionSettings settings = revisionSettings(
        unwritten, recipe, request, targetFor(recipe, request, stop), stop, Flavour::Plain, files);
    QStringList unknown = request.uses.keys();
    Doctor doctor(settings.needs.patient, stop, Doctor::Fixes::Offered);
    SetupReport report{.requirements = checksBeforehand(settings, doctor),
                       .pythonReady = hasPython(settings, doctor),
                       .pythonFiles = pythonFilesOf(files),
                       .pythonSetup = withUsualFiles(recipe.python.value_or(PythonSetup()), files)};
    for (const ChosenDependency& one : settings.needs.dependencies) {
        addDependency(report, one, settings.build);
        unknown.removeAll(one.name);
    }
    if (!unknown.isEmpty()) {
        requireChoices(settings.needs.dependencies, unknown);
    }
    report.python = settings.needs.python ? settings.needs.python->title() : QString();
    return report;
}

SetupReport diagnoseMachine(const QString& name, const std::stop_token& stop) {
    const Target target = targetFor(builtInTargets(), {.target = name}, stop);
    Doctor doctor({.target = target, .ownTools = ownToolsFolder()}, stop, Doctor::Fixes::Offered);
    QList<Requirement> needs{{.name = "cmake", .version = ">=3.20"},
                             {.kind = NeedKind::Compiler, .name = "c++"}};
    for (const char* tool : {"ninja", "ccache", "git", "python", "conda"}) {
        needs << Requirement{.name = tool, .optional = true};
    }
    needs += inferredRequirements(
        BuildSystem::Command, [](const QString&) { return std::nullopt; }, target.api);
    Variables environment = doctor.withTools({}, needs);
    if (const std::optional<Toolchain> toolchain = chooseToolchain({}, environment, stop)) {
        environment = withToolchain(*toolchain, environment, stop);
    }
    return {checksIn(environment, needs, doctor)};
}

QString installLog() {
    return dataHome() + "/install.log";
}

void performInstalls(const QList<Install>& installs, const std::stop_token& stop,
                     const ProgressSink& progress) {
    const Lock lock(installLog() + ".lock", stop,
                    [&progress] { progress({.activity = tr("Waiting for another install")}); });
    writeFile(installLog(), {});
    const Transcript log(dataHome(), QFileInfo(installLog()).fileName(), stop);
    for (qsizetype i = 0; i < installs.size(); ++i) {
        progress(
            {i + 1, installs.size(), tr("Installing with %1").arg(nameOf(installs[i].installer))});
        runInstall(installs[i], log);
    }
}

QByteArray sharedSettingsText(const Project& project) {
    Recipe settings = project.settings();
    settings.everyTarget.tools.clear();
    for (TargetSettings& target : settings.targets) {
        target.tools.clear();
        target.uses.removeIf([](Variables::iterator it) { return isPickedFolder(*it); });
    }
    for (Dependency& dependency : settings.dependencies) {
        dependency.use.removeIf(isPickedFolder);
        dependency.choices.removeIf(
            [](decltype(dependency.choices)::iterator it) { return isPickedFolder(it.key()); });
    }
    return recipeText(settings);
}

void importSettings(const Project& project, const QString& file) {
    Recipe joined = overlaid(project.settings(), readRecipe(file, QFileInfo(file).fileName()));
    // These lists add up, and a file is often imported again after a change.
    const auto dropRepeats = [](auto& list) {
        for (auto it = list.begin(); it != list.end();) {
            it = std::find(list.begin(), it, *it) == it ? it + 1 : list.erase(it);
        }
    };
    dropRepeats(joined.signatures);
    dropRepeats(joined.benchmarkRules);
    joined.coverage.exclusions.removeDuplicates();
    joined.everyTarget.exclusions.removeDuplicates();
    for (TargetSettings& target : joined.targets) {
        target.exclusions.removeDuplicates();
    }
    project.saveSettings(joined);
}

} // namespace shakedown
