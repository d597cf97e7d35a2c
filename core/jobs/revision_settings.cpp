#include "jobs/revision_settings.h"

#include "building/switches.h"
#include "environment/toolchains.h"
#include "hardware/devices.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/machine.h"
#include "process/programs.h"
#include "recipe/recipe_file.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr const char* buildTypeDefine = "CMAKE_BUILD_TYPE";

/// A comparison is optimised unless this very request says otherwise.
QString buildTypeOf(const Recipe& recipe, const RunRequest& request, const Target& target) {
    if (QString asked = request.defines.value(buildTypeDefine, request.buildType);
        !asked.isEmpty()) {
        return asked;
    }
    const QString saved =
        settingsFor(recipe, request, target.id).defines.value(buildTypeDefine, recipe.buildType);
    return request.base && !isOptimised(saved) ? "Release" : saved;
}

QString pythonProgram(const Variables& environment) {
    // On Windows python3 is, as a rule, a stub that opens the Store.
    const QString found = findProgram(onWindows ? "python" : "python3", environment);
    return found.isEmpty() ? "python" : found;
}

} // namespace

Recipe layeredRecipe(const Project& project, Side side, const RunRequest& request) {
    Recipe recipe;
    if (const QString own = project.workspace(side) + "/shakedown.json"; QFile::exists(own)) {
        recipe = readRecipe(own, side == Side::Head ? "shakedown.json"
                                                    : tr("the base's shakedown.json"));
    }
    recipe = overlaid(recipe, project.settings());
    if (!request.recipeFile.isEmpty()) {
        recipe = overlaid(recipe, readRecipe(request.recipeFile, request.recipeFile));
    }
    return recipe;
}

TargetSettings settingsFor(const Recipe& recipe, const RunRequest& request, const QString& target) {
    TargetSettings joined = recipe.everyTarget;
    for (const TargetSettings& layer :
         {recipe.targets.value(target.section(':', 0, 0)), recipe.targets.value(target),
          TargetSettings{request.defines, request.environment, request.exclusions}}) {
        joined.exclusions += layer.exclusions;
        joined.defines.insert(layer.defines);
        joined.environment = overlaidEnvironment(joined.environment, layer.environment);
    }
    return joined;
}

RevisionSettings revisionSettings(const Project& project, Side side, const Checkout& checkout,
                                  const Recipe& recipe, const RunRequest& request,
                                  const Target& target, const std::stop_token& stop) {
    const QString workspace = project.workspace(side);
    const QString buildType = buildTypeOf(recipe, request, target);
    const QString folder = project.buildFolder(side, target.id, buildType);
    const QString python = pythonProgram(settingsFor(recipe, request, target.id).environment);
    const Recipe filled =
        expanded(recipe, {{"source", workspace},
                          {"build", folder},
                          {"python", python},
                          {"device.index", QString::number(visibleIndexOf(target))}});
    const TargetSettings settings = settingsFor(filled, request, target.id);
    const Variables environment =
        withInstalledTools(overlaidEnvironment(settings.environment, environmentFor(target)));
    const auto toolchain = chooseToolchain(
        request.toolchain.isEmpty() ? filled.toolchain : request.toolchain, environment, stop);
    return {filled,
            toolchain ? toolchain->title : QString(),
            {.checkout = workspace,
             .source = QDir::cleanPath(workspace + "/" + filled.source),
             .folder = folder,
             .buildType = buildType,
             .preset = request.preset.isEmpty() ? filled.preset : request.preset,
             .defines = settings.defines,
             .environment = toolchain ? withToolchain(*toolchain, environment, stop) : environment,
             .targets = filled.buildTargets,
             .jobs = request.jobs > 0 ? request.jobs : machineCapacity().compileJobs(),
             .compileCache = dataHome() + "/ccache",
             .gpuJobs = target.api == Api::Cpu ? 0 : request.gpuJobs,
             .python = python,
             .trackedFiles = checkout.files,
             .sourceGeneration = checkout.generation},
            settings.exclusions,
            request.testPreset.isEmpty() ? filled.testPreset : request.testPreset};
}

} // namespace shakedown
