// Decides what to do with a step on a developer's machine: run it, replace it or skip it.
#pragma once

#include "ci/job.h"

namespace shakedown {

/// What Shakedown does in place of an action.
enum class Replacement {
    None,
    Checkout,
    Cache, ///< Nothing is restored, so the step's `cache-hit` is false.
    CompileCache,
    UploadArtifact,   ///< Kept in a folder of the project's, for a later job's download.
    DownloadArtifact, ///< Taken from there.
    Python,
    CMake, ///< With Ninja.
    Ninja,
    Msvc,
    Msys2,
};

constexpr auto namesOf(Replacement /*tag*/) {
    return std::array{"",       "checkout", "cache", "compile-cache", "upload", "download",
                      "python", "cmake",    "ninja", "msvc",          "msys2"};
}

struct StepPlan {
    StepAction action = StepAction::Skip;
    QString why; ///< One sentence. It may be empty for a step that simply runs.
    Replacement replacement = Replacement::None;
    QString version; ///< What a replaced action asks for, if anything: `3.11`.
    /// It is skipped as it would change this machine or publish. Each is a command that would, with
    /// its file and line if it is in a script that the step calls.
    QStringList hazards;
    QList<PackageNeed> packages;
    /// What a skipped step would have left to later ones, as far as its text tells for certain.
    Variables keptVariables;
    QStringList keptPath;
    QString
        saferScript; ///< Its script without the hazards, if that is possible and leaves any work.
    bool runsTests = false; ///< By the look of it.
    /// It is skipped although the job's build or tests probably depend on it, and not only through
    /// `packages`. The user has to edit it, or turn it on.
    bool needsEdit = false;
    Variables installPrefixes; ///< For the surroundings of the next step.
};

struct PlanSurroundings {
    JobFolders folders;
    /// A file by its absolute path under `folders`, for the scripts that a step calls. Empty if
    /// there is none.
    std::function<std::optional<QByteArray>(const QString& path)> read;
    bool inContainer = false; ///< What a step changes outside `folders` is lost with the container.
    /// As the plan of the step before gave them: where each build folder was configured to install.
    /// Without them, `cmake --install` in a step of its own is taken to change this machine.
    Variables installPrefixes;
};

/// A step whose condition fails is skipped. One whose condition is undecided is planned as if it
/// held.
StepPlan planStep(const CiStep& step, const PlanSurroundings& surroundings);

/// Whether planStep() knows what this action is for, so that its own files need not be read.
bool isKnownAction(const QString& action);

} // namespace shakedown
