#include "options/recipe_tables.h"

#include "model/error.h"
#include "model/text.h"

#include <QProcess>
#include <QRegularExpression>

namespace shakedown {
namespace {

using VariablesOf = Variables TargetSettings::*;

[[noreturn]] void refuse(const QString& summary) {
    throw Error::input({.code = "bad-options", .summary = summary});
}

QString numberText(double number) {
    return number == 0 ? QString() : QString::number(number);
}

double numberIn(const QString& text, double whenEmpty) {
    bool isNumber = false;
    const double number = QString(text).remove('%').trimmed().toDouble(&isNumber);
    if (!text.trimmed().isEmpty() && (!isNumber || !qIsFinite(number))) {
        refuse(tr("“%1” is not a number such as 2.5.").arg(text));
    }
    return isNumber ? number : whenEmpty;
}

FormTable* variablesTable(const QString& title, const char* name, const Recipe& recipe,
                          VariablesOf which) {
    auto* table = new FormTable(title, name,
                                {{tr("Name"), 250},
                                 {tr("Value")},
                                 {tr("Hardware"), 110, {"all", "cpu", "cuda", "opencl"}}});
    QMap<QString, TargetSettings> groups = recipe.targets;
    groups.insert("all", recipe.everyTarget);
    for (const auto& [target, settings] : groups.asKeyValueRange()) {
        for (const auto& [variable, value] : (settings.*which).asKeyValueRange()) {
            table->addRow({variable, value, target});
        }
    }
    return table;
}

void readVariables(FormTable* table, Recipe& recipe, VariablesOf which) {
    for (const QStringList& cells : table->rows()) {
        Variables& variables =
            (cells[2] == "all" ? recipe.everyTarget : recipe.targets[cells[2]]).*which;
        const QString name = cells[0].trimmed();
        if (!isVariableName(name)) {
            refuse(tr("“%1” is not a name. Give it without -D or =, and its value beside it.")
                       .arg(name));
        }
        if (variables.contains(name)) {
            refuse(tr("%1 is given twice.").arg(name));
        }
        variables.insert(name, cells[1].trimmed());
    }
}

FormTable* commandsTable(const QString& title, const char* name,
                         const std::vector<RecipeCommand>& commands, bool withFramework) {
    QList<FormColumn> columns{{tr("Name"), 160}, {tr("Command")}, {tr("Time limit, s"), 100}};
    if (withFramework) {
        columns << FormColumn{tr("Framework"), 110, {"detect", "googletest", "exit-code"}};
    }
    auto* table = new FormTable(title, name, columns);
    for (const RecipeCommand& one : commands) {
        table->addRow(
            {one.name, commandText(one.command), numberText(one.timeout), nameOf(one.framework)});
    }
    return table;
}

std::vector<RecipeCommand> readCommands(FormTable* table) {
    std::vector<RecipeCommand> commands;
    for (const QStringList& cells : table->rows()) {
        commands.push_back(
            {cells[0].trimmed(), QProcess::splitCommand(cells[1]), numberIn(cells[2], 0),
             fromName<Framework>(cells.value(3).toStdString()).value_or(Framework::Detect)});
    }
    return commands;
}

FormTable* benchmarksTable(const std::vector<RecipeBenchmark>& benchmarks) {
    auto* table = new FormTable(tr("Benchmarks"), "benchmarkCommands",
                                {{tr("Name"), 110},
                                 {tr("Command")},
                                 {tr("Pattern"), 140},
                                 {tr("Unit"), 70},
                                 {tr("Better"), 84, {"lower", "higher"}},
                                 {tr("Threshold, %"), 104}});
    for (const RecipeBenchmark& one : benchmarks) {
        table->addRow({one.name, commandText(one.command), one.pattern, one.unit,
                       nameOf(one.better), QString::number(one.threshold * 100)});
    }
    return table;
}

} // namespace

QString commandText(QStringList words) {
    for (QString& word : words) {
        word.replace('"', R"(""")");
        if (word.contains(QRegularExpression("\\s"))) {
            word = '"' + word + '"';
        }
    }
    return words.join(' ');
}

RecipeTables::RecipeTables(const Recipe& recipe)
    : defines(variablesTable(tr("CMake defines"), "defines", recipe, &TargetSettings::defines)),
      environment(variablesTable(tr("Environment variables"), "variables", recipe,
                                 &TargetSettings::environment)),
      tests(commandsTable(tr("Tests, besides CTest's"), "testCommands", recipe.tests, true)),
      smoke(commandsTable(tr("Smoke commands, which run first"), "smokeCommands", recipe.smoke,
                          false)),
      benchmarks(benchmarksTable(recipe.benchmarks)) {}

Recipe RecipeTables::read() const {
    Recipe recipe{.tests = readCommands(tests), .smoke = readCommands(smoke)};
    readVariables(defines, recipe, &TargetSettings::defines);
    readVariables(environment, recipe, &TargetSettings::environment);
    for (const QStringList& cells : benchmarks->rows()) {
        recipe.benchmarks.push_back({cells[0].trimmed(), QProcess::splitCommand(cells[1]), cells[2],
                                     cells[3].trimmed(),
                                     cells[4] == "higher" ? Better::Higher : Better::Lower,
                                     numberIn(cells[5], Benchmark::defaultThreshold * 100) / 100});
    }
    return recipe;
}

} // namespace shakedown
