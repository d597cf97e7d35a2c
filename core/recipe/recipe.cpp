#include "recipe/recipe.h"

#include "model/environment.h"
#include "model/platform.h"
#include "model/target.h"
#include "model/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

template <typename Item>
void overlayByName(std::vector<Item>& under, const std::vector<Item>& over) {
    for (const Item& item : over) {
        const auto same = std::ranges::find_if(under, [&item](const Item& other) {
            return other.name == item.name &&
                   (!item.name.isEmpty() || other.command == item.command);
        });
        if (same == under.end()) {
            under.push_back(item);
        } else {
            *same = item;
        }
    }
}

void overlay(TargetSettings& under, const TargetSettings& over) {
    under.defines.insert(over.defines);
    under.exclusions += over.exclusions;
    under.environment = overlaidEnvironment(under.environment, over.environment);
    under.choice = overlaid(under.choice, over.choice);
    under.tools.insert(over.tools);
    under.uses.insert(over.uses);
}

template <typename Text>
void overlayIfSet(Text& under, const Text& over) {
    if (!over.isEmpty()) {
        under = over;
    }
}

void overlay(RecipeCoverage& under, const RecipeCoverage& over) {
    overlayIfSet(under.command, over.command);
    overlayIfSet(under.reports, over.reports);
    under.exclusions += over.exclusions;
    if (over.changedMinimum) {
        under.changedMinimum = over.changedMinimum;
    }
}

void overlay(Dependency& under, const Dependency& over) {
    overlayIfSet(under.use, over.use);
    overlayIfSet(under.after, over.after);
    under.when = over.when == Condition() ? under.when : over.when;
    under.defines.insert(over.defines);
    under.environment = overlaidEnvironment(under.environment, over.environment);
    under.choices.insert(over.choices);
}

void overlaySetup(Recipe& under, const Recipe& over) {
    for (const Requirement& need : over.requirements) {
        under.requirements.removeIf([&need](const Requirement& other) {
            return other.kind == need.kind && other.name == need.name && other.when == need.when;
        });
    }
    under.requirements += over.requirements;
    for (const auto& [name, dependency] : over.dependencies.asKeyValueRange()) {
        overlay(under.dependencies[name], dependency);
    }
    under.python = over.python ? over.python : under.python;
    for (TargetSettings& settings : under.targets) {
        settings.tools.removeIf(
            [&over](Variables::iterator it) { return over.everyTarget.tools.contains(it.key()); });
        settings.uses.removeIf([&over](Variables::iterator it) {
            return !over.dependencies.value(it.key()).use.isEmpty();
        });
    }
}

void expand(QString& text, const Placeholders& values) {
    static const QRegularExpression placeholder(R"(\$\{([\w.+-]+)\})");
    text = substituted(text, placeholder, [&values](const QRegularExpressionMatch& match) {
        return values.value(match.captured(1), match.captured());
    });
}

template <typename Texts>
void expandEach(Texts& texts, const Placeholders& values) {
    for (QString& text : texts) {
        expand(text, values);
    }
}

void expand(TargetSettings& settings, const Placeholders& values) {
    expandEach(settings.defines, values);
    expandEach(settings.environment, values);
    expandEach(settings.tools, values);
    if (settings.choice.libraryFolders) {
        expandEach(*settings.choice.libraryFolders, values);
    }
    if (settings.choice.launcher) {
        expandEach(settings.choice.launcher->arguments, values);
    }
}

template <typename Item>
void expandCommands(std::vector<Item>& items, const Placeholders& values) {
    for (Item& item : items) {
        expandEach(item.command, values);
    }
}

} // namespace

Recipe builtInTargets() {
    using enum Sanitizer;
    const QMap<QString, TargetChoice> choices{
        {"cpu-generic", {.device = "cpu", .cpu = CpuLevel::Generic}},
        {"cpu-native", {.device = "cpu", .cpu = CpuLevel::Native}},
        {"asan",
         {.device = "cpu", .sanitizers = onWindows ? QList{Address} : QList{Address, Undefined}}},
        {"tsan", {.device = "cpu", .sanitizers = QList{Thread}}},
        {"wine",
         {.device = "cpu", .toolchain = "mingw-cross", .launcher = Launcher{LauncherKind::Wine}}},
        {"cuda-memcheck",
         {.device = "cuda", .launcher = Launcher{LauncherKind::ComputeSanitizer}}}};
    Recipe recipe;
    for (const auto& [name, choice] : choices.asKeyValueRange()) {
        recipe.targets[name].choice = choice;
    }
    return recipe;
}

QString deviceOf(const Recipe& recipe, const QString& target) {
    return recipe.targets.value(target.toLower()).choice.device.value_or(target);
}

TargetSettings settingsOf(const Recipe& recipe, const QString& target, const QString& device) {
    const QString id = (device.isEmpty() ? deviceOf(recipe, target) : device).toLower();
    QStringList layers{id.section(':', 0, 0), id, target.toLower()};
    layers.removeDuplicates();
    TargetSettings joined = recipe.everyTarget;
    for (const QString& name : std::as_const(layers)) {
        overlay(joined, recipe.targets.value(name));
    }
    if (!apiIn(target)) {
        joined.choice = recipe.targets.value(target.toLower()).choice;
    }
    return joined;
}

Recipe overlaid(Recipe under, const Recipe& over) {
    overlayIfSet(under.source, over.source);
    overlayIfSet(under.buildType, over.buildType);
    overlayIfSet(under.preset, over.preset);
    overlayIfSet(under.toolchain, over.toolchain);
    overlayIfSet(under.testPreset, over.testPreset);
    if (over.system != BuildSystem::Detect || !over.buildCommand.isEmpty()) {
        under.system = over.system;
        under.buildCommand = over.buildCommand;
    }
    overlayIfSet(under.buildTargets, over.buildTargets);
    // A later layer's general value beats an earlier layer's value for one target.
    for (TargetSettings& settings : under.targets) {
        settings.defines.removeIf([&over](Variables::iterator it) {
            return over.everyTarget.defines.contains(it.key());
        });
        settings.environment.removeIf([&over](Variables::iterator it) {
            const Variables& general = over.everyTarget.environment;
            return general.contains(spellingIn(general, it.key()));
        });
    }
    overlaySetup(under, over);
    overlay(under.everyTarget, over.everyTarget);
    for (const auto& [name, settings] : over.targets.asKeyValueRange()) {
        overlay(under.targets[name], settings);
    }
    overlayByName(under.tests, over.tests);
    overlayByName(under.smoke, over.smoke);
    overlayByName(under.benchmarks, over.benchmarks);
    std::ranges::copy(over.benchmarkRules, std::back_inserter(under.benchmarkRules));
    (under.timedTests += over.timedTests).removeDuplicates();
    overlayByName(under.accuracy, over.accuracy);
    overlay(under.coverage, over.coverage);
    under.signatures.insert(under.signatures.begin(), over.signatures.begin(),
                            over.signatures.end());
    return under;
}

QString expanded(QString text, const Placeholders& values) {
    expand(text, values);
    return text;
}

Recipe expanded(Recipe recipe, const Placeholders& values) {
    expandEach(recipe.buildCommand, values);
    expand(recipe.everyTarget, values);
    for (TargetSettings& settings : recipe.targets) {
        expand(settings, values);
    }
    expandCommands(recipe.tests, values);
    for (RecipeCommand& test : recipe.tests) {
        expand(test.report, values);
    }
    expandCommands(recipe.smoke, values);
    expandCommands(recipe.benchmarks, values);
    for (RecipeBenchmark& benchmark : recipe.benchmarks) {
        expand(benchmark.output, values);
    }
    expandCommands(recipe.accuracy, values);
    for (RecipeAccuracy& check : recipe.accuracy) {
        expand(check.output, values);
        expand(check.reference, values);
    }
    expandEach(recipe.coverage.command, values);
    expandEach(recipe.coverage.reports, values);
    return recipe;
}

} // namespace shakedown
