// What shakedown.json says: how to build a project and what to run besides the tests that it
// declares. The user's own settings for a project have the same form.
#pragma once

#include "model/accuracy.h"
#include "model/benchmark.h"
#include "model/build_system.h"
#include "model/command.h"
#include "model/dependency.h"
#include "model/framework.h"
#include "model/python_setup.h"
#include "model/signature.h"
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
    QString name; ///< May be empty for a program that names its own benchmarks.
    QStringList command;
    QString pattern; ///< Captures the value in the output.
    QString unit;
    Better better = Better::Lower;
    double threshold = Benchmark::defaultThreshold;
    BenchmarkFormat format = BenchmarkFormat::Unsaid;
    QString output;     ///< The file that holds its numbers, if it does not print them.
    QStringList keys;   ///< A table's columns that name a row.
    QStringList values; ///< A table's columns to compare.

    bool operator==(const RecipeBenchmark&) const = default;
};

/// A command that writes numbers, and what they must be close to.
struct RecipeAccuracy {
    QString name;
    QStringList command;
    QString output; ///< The file or files that it writes; empty if it prints them.
    ReferenceKind against = ReferenceKind::File;
    QString reference; ///< The file or files, for ReferenceKind::File.
    Tolerance tolerance;
    double timeout = 0; ///< Seconds; 0 for the run's default.

    bool operator==(const RecipeAccuracy&) const = default;
};

struct RecipeCoverage {
    QStringList command;    ///< Measures coverage in place of an instrumented build.
    QStringList reports;    ///< The lcov or Cobertura files that it, or the tests, write.
    QStringList exclusions; ///< Globs over paths.
    std::optional<double> changedMinimum; ///< The share of changed lines that must be covered.

    bool operator==(const RecipeCoverage&) const = default;
};

struct TargetSettings {
    Variables defines;
    Variables environment;
    QStringList exclusions; ///< Globs over names of tests, or `label:` and a glob.
    TargetChoice choice;
    Variables tools; ///< Folders, by tool or SDK.
    Variables uses;  ///< Choices, by dependency.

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
    std::vector<BenchmarkRule> benchmarkRules;
    QStringList timedTests; ///< Globs over names of tests whose durations are compared.
    std::vector<RecipeAccuracy> accuracy;
    RecipeCoverage coverage;
    std::vector<Signature> signatures;
    QList<Requirement> requirements;
    QMap<QString, Dependency> dependencies;
    std::optional<PythonSetup> python;

    bool operator==(const Recipe&) const = default;
};

/// The layer under all others: the targets that exist with no set-up.
Recipe builtInTargets();

/// The recipe's known failures, then Shakedown's own.
std::vector<Signature> allSignatures(const Recipe& recipe);

/// The device that a target's name, id or API stands for, as an id or an API's name.
QString deviceOf(const Recipe& recipe, const QString& target);

/// All that `recipe` gives a target: for every target, then its API, its device and its name.
/// A saved target's choice is its own alone. `device` is the id of the device, where that is known
/// by now.
TargetSettings settingsOf(const Recipe& recipe, const QString& target, const QString& device = {});

/// `over` wins key by key, and command by command where names are equal. Exclusions add up.
/// A dependency's choices add up too, and `python` is replaced whole.
Recipe overlaid(Recipe under, const Recipe& over);

/// The values of `${source}` and the like, by name.
using Placeholders = QMap<QString, QString>;

/// Replaces placeholders in commands, defines and environments. Any other `${...}` stays as it is,
/// for a shell or CMake to read.
Recipe expanded(Recipe recipe, const Placeholders& values);
QString expanded(QString text, const Placeholders& values);

} // namespace shakedown
