#include "jobs/fixes.h"

#include "model/environment.h"

namespace shakedown {

TargetSettings& ownSettingsFor(Recipe& own, const Recipe& shared, const QString& target) {
    TargetSettings& settings = own.targets[target];
    // A name from the repository's recipe means nothing in this file without its device.
    if (!apiIn(target) && !settings.choice.device && !builtInTargets().targets.contains(target)) {
        settings.choice.device = deviceOf(shared, target);
    }
    return settings;
}

RunRequest applyFix(const Project& project, const Recipe& shared, RunRequest request,
                    const Fix& fix) {
    if (!fix.libraryFolders.isEmpty() || !fix.defines.isEmpty() || !fix.environment.isEmpty() ||
        !fix.uses.isEmpty()) {
        Recipe own = project.settings();
        const TargetChoice before = settingsOf(overlaid(shared, own), request.target).choice;
        TargetSettings& settings = ownSettingsFor(own, shared, request.target.toLower());
        if (!fix.libraryFolders.isEmpty()) {
            settings.choice.libraryFolders =
                fix.libraryFolders + before.libraryFolders.value_or(QStringList());
            settings.choice.libraryFolders->removeDuplicates();
        }
        settings.defines.insert(fix.defines);
        settings.uses.insert(fix.uses);
        settings.environment = overlaidEnvironment(settings.environment, fix.environment);
        project.saveSettings(own);
    }
    // The request's own values would win over the target's.
    request.defines.removeIf(
        [&fix](Variables::iterator it) { return fix.defines.contains(it.key()); });
    request.environment.removeIf(
        [&fix](Variables::iterator it) { return fix.environment.contains(it.key()); });
    request.uses.insert(fix.uses);
    if (!fix.acceptedSha256.isEmpty()) {
        request.acceptedSha256 << fix.acceptedSha256;
    }
    request.jobs = fix.jobs > 0 ? fix.jobs : request.jobs;
    request.gpuJobs = fix.jobs > 0 ? std::min(fix.jobs, request.gpuJobs) : request.gpuJobs;
    request.buildType = fix.buildType.isEmpty() ? request.buildType : fix.buildType;
    request.target = fix.target.isEmpty() ? request.target : fix.target;
    return request;
}

} // namespace shakedown
