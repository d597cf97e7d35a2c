#include "jobs/target_setup.h"

#include "building/test_search.h"
#include "environment/launchers.h"
#include "jobs/provisions.h"

#include <QTemporaryDir>

namespace shakedown {

Status configureForTarget(const Project& project, RevisionBuild& build, Variables& gpuSwitches,
                          const Transcript& log) {
    const Target& target = build.target();
    GpuSwitches gpu;
    if (target.api != Api::Cpu) {
        const QString question = searchQuestion(build.settings());
        const QString subject = "gpu." + target.id;
        const std::optional<TestSetup> known = project.rememberedSetup(question, subject);
        gpu = build.switchGpuOn(known ? std::optional(known->switches) : std::nullopt, log);
        // After a refusal the next run tries again, as the SDK may be there by then.
        if (gpu.refused.isEmpty() || !gpu.chosen.isEmpty()) {
            project.rememberSetup(question, {.switches = gpu.chosen}, subject);
        }
    }
    gpuSwitches = gpu.chosen;
    const QString question = searchQuestion(build.settings());
    const Status status = build.configure(project.rememberedSetup(question, target.id), log);
    if (const std::optional<TestSetup> setup = build.testSetup()) {
        project.rememberSetup(question, *setup, target.id);
    }
    std::vector<BuildOption> options = build.model().settable;
    for (BuildOption& option : options) {
        option.forGpu = option.isSwitch && isSwitchFor(target.api, option.name);
        option.failure = gpu.refused.value(option.name);
    }
    project.rememberOptions(target.id, options);
    return status;
}

Recipe sharedRecipe(const Project& project, const RunRequest& request,
                    const std::stop_token& stop) {
    const Mirror mirror = project.mirror(stop);
    return layeredRecipe(committedRecipe(mirror, mirror.resolve(request.ref).content()), {},
                         request);
}

std::vector<BuildOption> checkByConfiguring(const RunRequest& request, const Recipe& own,
                                            const std::stop_token& stop) {
    const Project project(request.project);
    const Lock lock(project.workspaceLock(), stop);
    const Mirror mirror = project.mirror(stop);
    mirror.update();
    const Checkout checkout =
        checkOut(mirror, mirror.resolve(request.ref).content(), project.workspace(Side::Head));
    const Recipe recipe = layeredRecipe(repositoryRecipe(project, Side::Head), own, request);
    const Target target = targetFor(recipe, request, stop);
    const QTemporaryDir scratch;
    const Transcript log(scratch.path(), "configure.log", stop);
    const EventSink unrecorded = [](const Event&) {
    };
    RevisionBuild build(provided(revisionSettings(checkout, recipe, request, target, stop), request,
                                 unrecorded, log),
                        request, unrecorded);
    const LauncherSession session(build.launcher(), build.settings().environment, log);
    Variables gpuSwitches;
    configureForTarget(project, build, gpuSwitches, log);
    return project.rememberedOptions(target.id);
}

} // namespace shakedown
