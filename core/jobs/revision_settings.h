// Joins the layers of settings for one revision: its shakedown.json, the user's settings, the
// `--recipe` file, then the request.
#pragma once

#include "git/workspace.h"
#include "jobs/project.h"
#include "model/run_request.h"
#include "model/target.h"

namespace shakedown {

struct RevisionSettings {
    Recipe recipe;     ///< With placeholders expanded.
    QString toolchain; ///< Its title; empty if the environment needed none.
    BuildSettings build;
    QStringList exclusions;
    QString testPreset;
};

/// Throws an Error if any layer cannot be read.
Recipe layeredRecipe(const Project& project, Side side, const RunRequest& request);

/// The defines, environment and exclusions that `recipe` and `request` give the target with this id
/// or API.
TargetSettings settingsFor(const Recipe& recipe, const RunRequest& request, const QString& target);

RevisionSettings revisionSettings(const Project& project, Side side, const Checkout& checkout,
                                  const Recipe& recipe, const RunRequest& request,
                                  const Target& target, const std::stop_token& stop);

} // namespace shakedown
