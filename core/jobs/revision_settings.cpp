#include "jobs/revision_settings.h"

#include "building/build_driver.h"
#include "building/switches.h"
#include "building/target_build.h"
#include "environment/launchers.h"
#include "environment/toolchains.h"
#include "hardware/devices.h"
#include "jobs/dependency_setup.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/machine.h"
#include "process/programs.h"
#include "recipe/recipe_file.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr const char* buildTypeDefine = "CMAKE_BUILD_TYPE";

/// A comparison is optimised unless this very request, or its target, says otherwise.
QString buildTypeOf(const Recipe& recipe, const RunRequest& request,
                    const TargetSettings& settings) {
    if (QString asked = request.defines.value(buildTypeDefine, request.buildType);
        !asked.isEmpty()) {
        return asked;
    }
    if (QString own = settings.choice.buildType.value_or(""); !own.isEmpty()) {
        return own;
    }
    const QString saved = settings.defines.value(buildTypeDefine, recipe.buildType);
    return request.measures() && !isOptimised(saved) ? "Release" : saved;
}

/// A recipe's general toolchain is for Windows, so that one recipe serves both systems.
QString toolchainIdOf(const Recipe& recipe, const RunRequest& request, const TargetChoice& choice) {
    if (!request.toolchain.isEmpty() && (onWindows || !isWindowsToolchain(request.toolchain))) {
        return request.toolchain;
    }
    const QString own = choice.toolchain.value_or("");
    return own.isEmpty() && onWindows ? recipe.toolchain : own;
}

QStringList libraryFoldersOf(const TargetChoice& choice, const BuildSettings& build) {
    QStringList folders;
    for (const QString& given : choice.libraryFolders.value_or(QStringList())) {
        const QString folder = QDir::cleanPath(QDir(build.checkout).filePath(given));
        // Those beside the workspace may be the build's to make.
        if (!folder.startsWith(build.checkout) && !QFileInfo(folder).isDir()) {
            throw Error::blocked(
                {.code = "missing-folder",
                 .summary = tr("The target's library folder %1 does not exist.").arg(folder),
                 .remedy = tr("Correct it in the target, or remove it.")});
        }
        folders << folder;
    }
    return folders;
}

void useToolchain(RevisionSettings& settings, const Toolchain& toolchain,
                  const std::stop_token& stop) {
    BuildSettings& build = settings.build;
    settings.toolchain = toolchain.title;
    settings.crossCompiles = !toolchain.crossDefines.isEmpty();
    if (!onWindows) {
        build.environment.insert(toolchain.defaults); // There it is always an explicit choice.
    }
    build.environment = withToolchain(toolchain, build.environment, stop);
    build.cmakeDefines = toolchain.crossDefines;
    if (!onWindows) {
        // A preset that names another compiler would otherwise win over the variables.
        build.cmakeDefines.insert("CMAKE_C_COMPILER", build.environment["CC"]);
        build.cmakeDefines.insert("CMAKE_CXX_COMPILER", build.environment["CXX"]);
    }
    if (const QString prefixes = build.defines.value("CMAKE_PREFIX_PATH");
        settings.crossCompiles && !prefixes.isEmpty()) {
        build.cmakeDefines["CMAKE_FIND_ROOT_PATH"] += ";" + prefixes;
    }
}

void useLauncher(RevisionSettings& settings, const QStringList& runtimeFolders) {
    BuildSettings& build = settings.build;
    const QStringList libraries = libraryFoldersOf(settings.choice, build);
    settings.libraryFolders = libraries;
    QStringList shared{dataHome(), QFileInfo(build.checkout).path()};
    for (const QString& folder : libraries) {
        shared << (folder.startsWith(build.checkout) ? dataHome() : folder);
    }
    for (const ChosenDependency& one : std::as_const(settings.needs.dependencies)) {
        const DependencyChoice choice = one.choice();
        const QString place = choice.kind == ChoiceKind::Folder ? folderOf(choice, build)
                                                                : Cache(dataHome()).folder();
        if (!place.startsWith(dataHome() + "/") && !place.startsWith(build.checkout)) {
            shared << place;
        }
    }
    shared.removeDuplicates();
    settings.launcher = readyLauncher(settings.choice.launcher.value_or(Launcher()),
                                      settings.target, shared, build.environment);
    if (settings.launcher.kind == LauncherKind::Wine) {
        build.environment = overlaid(wineEnvironment(dataHome()), build.environment);
        build.cmakeDefines.insert("CMAKE_CROSSCOMPILING_EMULATOR", settings.launcher.program);
    }
    build.environment =
        withLibraryFolders(build.environment, libraries + runtimeFolders, settings.launcher);
}

BuildSystem buildSystemOf(const Recipe& recipe, const BuildSettings& settings,
                          const ProjectFiles& files) {
    using enum BuildSystem;
    if (!recipe.buildCommand.isEmpty() || recipe.system != Detect) {
        return recipe.buildCommand.isEmpty() ? recipe.system : Command;
    }
    // pip calls whatever builds the project.
    const bool pipBuilds =
        recipe.python && recipe.python->wheel && recipe.python->wheel->files.isEmpty();
    const BuildSystem found =
        pipBuilds ? Python : detectBuildSystem(settings, [&files](const QString& name) {
            return files(name).has_value();
        });
    const bool hasCommands = !recipe.tests.empty() || !recipe.benchmarks.empty();
    // For these two the entry is a guess, which a recipe's own commands improve on.
    return hasCommands && (found == Python || found == Make ||
                           (found == Detect && recipe.source.isEmpty()))
               ? Command
               : found;
}

/// As the layers give them, before anything is looked for on this machine.
RevisionSettings writtenSettings(const Checkout& checkout, const Recipe& recipe,
                                 const RunRequest& request, const Target& target, Flavour flavour) {
    const QString& workspace = checkout.folder;
    const TargetSettings written = settingsFor(recipe, request, target.id, deviceIdOf(target));
    const QString buildType = buildTypeOf(recipe, request, written);
    const QString folder =
        buildFolderOf(workspace, target.id, buildType) + (flavour == Flavour::Plain ? "" : "-cov");
    const int jobs = request.jobs > 0 ? request.jobs : machineCapacity().compileJobs();
    const Recipe filled =
        expanded(recipe, {{"source", workspace},
                          {"build", folder},
                          {"build.jobs", QString::number(jobs)},
                          {"device.index", QString::number(visibleIndexOf(target))}});
    const TargetSettings own = settingsFor(filled, request, target.id, deviceIdOf(target));
    return {.recipe = filled,
            .build = {.checkout = workspace,
                      .source = QDir::cleanPath(workspace + "/" + filled.source),
                      .folder = folder,
                      .buildType = buildType,
                      .preset = request.preset.isEmpty() ? filled.preset : request.preset,
                      .defines = own.defines,
                      .environment = withInstalledTools(
                          overlaidEnvironment(own.environment, environmentFor(target))),
                      .targets = filled.buildTargets,
                      .jobs = jobs,
                      .compileCache = dataHome() + "/ccache",
                      .gpuJobs = target.api == Api::Cpu ? 0 : request.gpuJobs,
                      .trackedFiles = checkout.files,
                      .sourceGeneration = checkout.generation},
            .exclusions = own.exclusions,
            .testPreset = request.testPreset.isEmpty() ? filled.testPreset : request.testPreset,
            .target = target,
            .choice = own.choice,
            .variables = written.environment};
}

} // namespace

Recipe repositoryRecipe(const Project& project, Side side) {
    const QString path = project.workspace(side) + "/shakedown.json";
    const QString name = side == Side::Head ? "shakedown.json" : tr("the base's shakedown.json");
    return QFile::exists(path) ? readRecipe(path, name) : Recipe();
}

Recipe committedRecipe(const Mirror& mirror, const QString& commit) {
    const QString name = "shakedown.json";
    const std::optional<QByteArray> text = mirror.file(commit, name);
    return text ? parseRecipe(*text, name) : Recipe();
}

Recipe layeredRecipe(const Recipe& repository, const Recipe& own, const RunRequest& request) {
    const Recipe recipe = overlaid(overlaid(builtInTargets(), repository), own);
    return request.recipeFile.isEmpty()
               ? recipe
               : overlaid(recipe, readRecipe(request.recipeFile, request.recipeFile));
}

Recipe layeredRecipe(const Project& project, Side side, const RunRequest& request) {
    return layeredRecipe(repositoryRecipe(project, side), project.settings(), request);
}

TargetSettings settingsFor(const Recipe& recipe, const RunRequest& request, const QString& target,
                           const QString& device) {
    TargetSettings joined = settingsOf(recipe, target, device);
    joined.exclusions += request.exclusions;
    joined.defines.insert(request.defines);
    joined.environment = overlaidEnvironment(joined.environment, request.environment);
    return joined;
}

Target targetFor(const Recipe& recipe, const RunRequest& request, const std::stop_token& stop) {
    const TargetSettings settings = settingsFor(recipe, request, request.target);
    if (settings.choice.ciJob) {
        throw Error::input(
            {.code = "unsupported-target",
             .summary = tr("The target %1 is a CI job, which can only be run as a whole.")
                            .arg(request.target),
             .remedy = tr("Choose other hardware for this.")});
    }
    Target target = findTarget(deviceOf(recipe, request.target), stop, settings.environment);
    if (!apiIn(request.target)) {
        target.id = request.target.toLower();
    }
    // Such a pin names files and counts devices of this machine.
    if (settings.choice.launcher.value_or(Launcher()).isolates() &&
        (target.api == Api::OpenCl || target.api == Api::Vulkan)) {
        target.pin.reset();
    }
    return target;
}

RevisionSettings revisionSettings(const Checkout& checkout, const Recipe& recipe,
                                  const RunRequest& request, const Target& target,
                                  const std::stop_token& stop, Flavour flavour,
                                  const ProjectFiles& files) {
    RevisionSettings settings = writtenSettings(checkout, recipe, request, target, flavour);
    const TargetSettings own = settingsFor(settings.recipe, request, target.id, deviceIdOf(target));
    const ProjectFiles reader = files ? files : filesIn(checkout.folder);
    BuildSettings& build = settings.build;
    settings.system = buildSystemOf(settings.recipe, build, filesBelow(reader, recipe.source));
    QString wanted = toolchainIdOf(settings.recipe, request, own.choice);
    settings.crossCompiles = wanted == "mingw-cross";
    settings.needs = needsOf(settings, own, request, reader, stop);
    const QList<Requirement>& needs = settings.needs.requirements;
    Doctor doctor(settings.needs.patient, stop);
    build.environment = doctor.withTools(build.environment, needs);
    wanted = wanted.isEmpty() ? doctor.toolchainFor(needs, build.environment) : wanted;
    std::optional<Toolchain> toolchain = chooseToolchain(wanted, build.environment, stop);
    if (toolchain) {
        toolchain->windowsSdk = Doctor::windowsSdkFor(needs, build.environment);
        useToolchain(settings, *toolchain, stop);
        // Visual Studio brings a CMake and a Ninja of its own.
        build.environment =
            onWindows ? doctor.withTools(build.environment, needs) : build.environment;
    }
    build.python = pythonProgram(build.environment);
    if (request.timeBuild) {
        build.environment.insert({{"CCACHE_DISABLE", "1"}, {"SCCACHE_RECACHE", "1"}});
    }
    useLauncher(settings, toolchain ? toolchain->runtimeFolders : QStringList());
    const bool needsCpu = own.choice.cpu && target.api != Api::Cpu;
    settings.takesMicrosoftFlags =
        toolchain ? toolchain->takesMicrosoftFlags()
                  : onWindows && !variableOf(build.environment, "VCINSTALLDIR").isEmpty();
    buildForTarget(build, target, own.choice, needsCpu ? findTarget("cpu", stop) : target,
                   settings.takesMicrosoftFlags);
    instrument(build, flavour);
    if (!recipe.python) {
        fillPlaceholders(settings, {}, {});
    }
    return settings;
}

void fillPlaceholders(RevisionSettings& settings, Placeholders building, Placeholders running) {
    BuildSettings& build = settings.build;
    building.insert("python", build.python);
    running.insert("python", settings.wheel ? settings.wheel->python() : build.python);
    const QStringList buildCommand = expanded(settings.recipe, building).buildCommand;
    settings.recipe = expanded(settings.recipe, running);
    settings.recipe.buildCommand = buildCommand;
    for (QString& word : settings.launcher.arguments) {
        word = expanded(word, building);
    }
    for (const auto& [name, value] : build.environment.asKeyValueRange()) {
        if (const QString atRunTime = expanded(value, running);
            atRunTime != expanded(value, building)) {
            settings.switchedVariables.insert(name, atRunTime);
        }
    }
    for (Variables* values : {&build.defines, &build.environment}) {
        for (QString& value : *values) {
            value = expanded(value, building);
        }
    }
}

} // namespace shakedown
