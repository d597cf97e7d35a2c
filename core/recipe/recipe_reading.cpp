#include "model/error.h"
#include "model/text.h"
#include "recipe/accuracy_section.h"
#include "recipe/benchmark_section.h"
#include "recipe/coverage_section.h"
#include "recipe/dependency_section.h"
#include "recipe/fields.h"
#include "recipe/python_section.h"
#include "recipe/recipe_file.h"
#include "recipe/requirement_section.h"
#include "recipe/signature_section.h"
#include "recipe/target_reading.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr qint64 mostBytes = 1'000'000;

TargetSettings settingsIn(const JsonField& defines, const JsonField& owner) {
    const JsonField environment = owner["env"];
    TargetSettings settings{defines.variables("ON", "OFF"), environment.variables("1", "0"),
                            owner["exclude"].texts()};
    settings.tools = textsByName(owner["tools"]);
    settings.uses = textsByName(owner["use"]);
    refuseMisspeltPlaceholders(defines, settings.defines.values());
    refuseMisspeltPlaceholders(environment, settings.environment.values());
    return settings;
}

Framework frameworkOf(const JsonField& test) {
    const auto framework = test["framework"].choice<Framework>();
    const JsonField report = test["report"];
    if (report.text().isEmpty()) {
        if (framework == Framework::JUnit) {
            report.fail(tr("is missing"), tr("Name the JUnit file that the command writes."));
        }
        return framework;
    }
    if (framework != Framework::Detect && framework != Framework::JUnit) {
        report.fail(tr("goes only with the framework “junit”"), tr("Remove one of them."));
    }
    refuseMisspeltPlaceholders(report, {report.text()});
    return Framework::JUnit;
}

std::vector<RecipeCommand> commandsOf(const JsonField& list, const QStringList& keys) {
    std::vector<RecipeCommand> commands;
    for (const JsonField& item : list.items()) {
        item.allowOnly(keys);
        requireNewName(item["name"], commands);
        commands.push_back({.name = item["name"].text(),
                            .command = commandOf(item),
                            .timeout = amountOf(item["timeout"]),
                            .framework = frameworkOf(item),
                            .report = item["report"].text(),
                            .labels = item["labels"].texts()});
    }
    return commands;
}

QMap<QString, TargetSettings> targetsOf(const JsonField& field) {
    QMap<QString, TargetSettings> targets;
    for (const QString& name : field.keys()) {
        const TargetChoice choice = targetChoiceOf(field[name], name);
        refuseMisspeltPlaceholders(field[name]["library_folders"],
                                   choice.libraryFolders.value_or(QStringList()));
        targets.insert(name, settingsIn(field[name]["defines"], field[name]))->choice = choice;
    }
    return targets;
}

QString sourceFolderOf(const JsonField& field) {
    const QString folder = QDir::cleanPath(field.text());
    if (leadsOutside(folder)) {
        field.fail(tr("must be a folder inside the repository"));
    }
    return folder == "." ? QString() : folder;
}

QStringList buildCommandOf(const JsonField& build) {
    const auto system = build["system"].choice<BuildSystem>();
    if (system == BuildSystem::Command ||
        (system == BuildSystem::Detect && build["command"].isPresent())) {
        return commandOf(build);
    }
    if (build["command"].isPresent()) {
        build["command"].fail(tr("cannot go with the system “%1”").arg(nameOf(system)),
                              tr("Remove one of them."));
    }
    return {};
}

void checkTopLevel(const JsonField& root) {
    if (root["format"].number(1) != 1) {
        root["format"].fail(tr("is not 1, the only format that this version reads"),
                            tr("Update Shakedown."));
    }
    root.allowOnly({"$schema", "format", "build", "env", "exclude", "targets", "tests", "smoke",
                    "benchmarks", "benchmark_rules", "timed_tests", "accuracy", "coverage",
                    "signatures", "requires", "tools", "dependencies", "python"});
}

} // namespace

Recipe parseRecipe(const QByteArray& bytes, const QString& fileName) {
    const Json document = parseWrittenJson(bytes, fileName);
    const JsonField root(document, fileName);
    checkTopLevel(root);
    const JsonField build = root["build"];
    build.allowOnly({"system", "source", "type", "preset", "test_preset", "toolchain", "command",
                     "targets", "defines"});
    return {.source = sourceFolderOf(build["source"]),
            .buildType = build["type"].text(),
            .preset = build["preset"].text(),
            .toolchain = build["toolchain"].text(),
            .buildCommand = buildCommandOf(build),
            .buildTargets = build["targets"].texts(),
            .everyTarget = settingsIn(build["defines"], root),
            .targets = targetsOf(root["targets"]),
            .tests = commandsOf(root["tests"],
                                {"name", "command", "timeout", "framework", "report", "labels"}),
            .smoke = commandsOf(root["smoke"], {"name", "command", "timeout"}),
            .benchmarks = benchmarksOf(root["benchmarks"]),
            .system = build["system"].choice<BuildSystem>(),
            .testPreset = build["test_preset"].text(),
            .benchmarkRules = benchmarkRulesOf(root["benchmark_rules"]),
            .timedTests = root["timed_tests"].texts(),
            .accuracy = accuracyChecksOf(root["accuracy"]),
            .coverage = coverageOf(root["coverage"]),
            .signatures = signaturesOf(root["signatures"]),
            .requirements = requirementsOf(root["requires"]),
            .dependencies = dependenciesOf(root["dependencies"]),
            .python = pythonOf(root["python"])};
}

Recipe readRecipe(const QString& path, const QString& fileName) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error::input({.code = "bad-recipe",
                            .summary = tr("The recipe %1 cannot be read.").arg(fileName),
                            .evidence = {file.errorString()},
                            .remedy = tr("Check its path and permissions.")});
    }
    const QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes) {
        throw Error::input({.code = "bad-recipe",
                            .summary = tr("%1 is over the limit of 1 MB.").arg(fileName),
                            .remedy = tr("Check that it is the right file.")});
    }
    return parseRecipe(bytes, fileName);
}

} // namespace shakedown
