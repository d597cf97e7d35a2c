#include "jobs/revision_settings.h"

#include "hardware/devices.h"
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

QString pythonProgram() {
    const QString found = findProgram("python3");
    return found.isEmpty() ? "python" : found;
}

} // namespace

bool isOptimised(const QString& buildType) {
    return QStringList{"release", "relwithdebinfo", "minsizerel"}.contains(buildType.toLower());
}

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
          TargetSettings{request.defines, request.environment}}) {
        joined.defines.insert(layer.defines);
        joined.environment.insert(layer.environment);
    }
    return joined;
}

RevisionSettings revisionSettings(const Project& project, Side side, const Checkout& checkout,
                                  const Recipe& recipe, const RunRequest& request,
                                  const Target& target) {
    const QString workspace = project.workspace(side);
    const QString buildType = buildTypeOf(recipe, request, target);
    const QString folder = project.buildFolder(side, target.id, buildType);
    const Recipe filled =
        expanded(recipe, {{"source", workspace},
                          {"build", folder},
                          {"python", pythonProgram()},
                          {"device.index", QString::number(visibleIndexOf(target))}});
    const TargetSettings settings = settingsFor(filled, request, target.id);
    return {filled,
            {.checkout = workspace,
             .source = QDir::cleanPath(workspace + "/" + filled.source),
             .folder = folder,
             .buildType = buildType,
             .preset = request.preset.isEmpty() ? filled.preset : request.preset,
             .defines = settings.defines,
             .environment = overlaid(settings.environment, environmentFor(target)),
             .targets = filled.buildTargets,
             .jobs = request.jobs > 0 ? request.jobs : machineCapacity().compileJobs(),
             .compileCache = dataHome() + "/ccache",
             .trackedFiles = checkout.files,
             .sourceGeneration = checkout.generation}};
}

} // namespace shakedown
