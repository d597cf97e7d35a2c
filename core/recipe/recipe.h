// What shakedown.json says: how to build a project and what to run besides the tests that it
// declares. The user's own settings for a project have the same form.
#pragma once

#include "model/benchmark.h"
#include "model/build_system.h"
#include "model/command.h"
#include "model/framework.h"
#include "model/target_choice.h"

#include <vector>

namespace shakedown {

/// A test or a smoke check.
struct RecipeCommand {
    QString name;
    QStringList command;
    double timeout = 0; ///< Seconds; 0 for the run's default.
    Framework framework = Framework::Detect;
    QString report; ///< The JUnit files that it writes.
    QStringList labels;

    bool operator==(const RecipeCommand&) const = default;
};

struct RecipeBenchmark {
    QString name; ///< May be empty for a Google Benchmark program.
    QStringList command;
    QString pattern; ///< Captures the value in the output. Empty for a Google Benchmark program.
    QString unit;
    Better better = Better::Lower;
    double threshold = Benchmark::defaultThreshold;

    bool operator==(const RecipeBenchmark&) const = default;
};

struct TargetSettings {
    Variables defines;
    Variables environment;
    QStringList exclusions; ///< Globs over names of tests, or `label:` and a glob.
    TargetChoice choice;

    bool operator==(const TargetSettings&) const = default;
};

struct Recipe {
    QString source; ///< The project's folder, if that is not the repository's root.
    QString buildType;
    QString preset;
    QString toolchain;        ///< Applies on Windows only.
    QStringList buildCommand; ///< Builds the project in place of a build system.
    QStringList buildTargets;
    TargetSettings everyTarget;
    QMap<QString, TargetSettings> targets; ///< By API, device id or a saved target's name.
    std::vector<RecipeCommand> tests;
    std::vector<RecipeCommand> smoke;
    std::vector<RecipeBenchmark> benchmarks;
    BuildSystem system = BuildSystem::Detect;
    QString testPreset;

    bool operator==(const Recipe&) const = default;
};

/// The layer under all others: the targets that exist with no set-up.
Recipe builtInTargets();

/// The device that a target's name, id or API stands for, as an id or an API's name.
QString deviceOf(const Recipe& recipe, const QString& target);

/// All that `recipe` gives a target: for every target, then its API, its device and its name.
/// A saved target's choice is its own alone. `device` is the id of the device, where that is known
/// by now.
TargetSettings settingsOf(const Recipe& recipe, const QString& target, const QString& device = {});

/// `over` wins key by key, and command by command where names are equal. Exclusions add up.
Recipe overlaid(Recipe under, const Recipe& over);

/// The values of `${source}` and the like, by name.
using Placeholders = QMap<QString, QString>;

/// Replaces placeholders in commands, defines and environments. Any other `${...}` stays as it is,
/// for a shell or CMake to read.
Recipe expanded(Recipe recipe, const Placeholders& values);

} // namespace shakedown
