// Joins the layers of settings for one revision: the built-in targets, its shakedown.json, the
// user's settings, the `--recipe` file, then the request.
#pragma once

#include "building/instrumentation.h"
#include "environment/cache.h"
#include "environment/wheel.h"
#include "git/workspace.h"
#include "jobs/project.h"
#include "jobs/revision_needs.h"
#include "model/run_request.h"
#include "model/target.h"

namespace shakedown {

struct RevisionSettings {
    Recipe recipe;     ///< With placeholders expanded.
    QString toolchain; ///< Its title; empty if the environment needed none.
    BuildSettings build;
    QStringList exclusions;
    QString testPreset;
    Target target;
    TargetChoice choice;
    Launcher launcher; ///< Ready to use.
    bool crossCompiles = false;
    Variables variables; ///< Those that the layers set, as they are written.
    QStringList libraryFolders;
    BuildSystem system = BuildSystem::Detect; ///< Detect if it has none.
    bool takesMicrosoftFlags = false;
    RevisionNeeds needs;
    /// The rest is filled in by provided().
    std::vector<CacheEntry> leases;
    std::vector<DependencyUse> dependencies;
    QStringList switchedFolders; ///< These two are for running only.
    Variables switchedVariables;
    std::optional<WheelTrial> wheel;
};

/// Throws an Error if any layer cannot be read.
Recipe layeredRecipe(const Project& project, Side side, const RunRequest& request);

/// The same for a revision with this shakedown.json, and these settings of the user's.
Recipe layeredRecipe(const Recipe& repository, const Recipe& own, const RunRequest& request);

/// Empty if the workspace has no shakedown.json.
Recipe repositoryRecipe(const Project& project, Side side);

/// The same of a commit that need not be checked out.
Recipe committedRecipe(const Mirror& mirror, const QString& commit);

/// All that `recipe` and `request` give the target with this name, id or API. `device` is the id of
/// its device, once that is known.
TargetSettings settingsFor(const Recipe& recipe, const RunRequest& request, const QString& target,
                           const QString& device = {});

/// The request's target on this machine. Throws an Error that says why there is none.
Target targetFor(const Recipe& recipe, const RunRequest& request, const std::stop_token& stop);

/// With `files`, the checkout need not have been written.
RevisionSettings revisionSettings(const Checkout& checkout, const Recipe& recipe,
                                  const RunRequest& request, const Target& target,
                                  const std::stop_token& stop, Flavour flavour = Flavour::Plain,
                                  const ProjectFiles& files = {});

/// Fills in `${python}` and these values. What builds and what runs may see different things under
/// one name.
void fillPlaceholders(RevisionSettings& settings, Placeholders building, Placeholders running);

} // namespace shakedown
