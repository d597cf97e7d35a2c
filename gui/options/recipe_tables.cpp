#include "options/recipe_tables.h"

#include "model/target.h"
#include "model/text.h"
#include "options/fields.h"

#include <QProcess>
#include <QRegularExpression>

namespace shakedown {
namespace {

using VariablesOf = Variables TargetSettings::*;

FormColumn hardwareColumn(const Recipe& recipe) {
    QStringList names =
        QStringList("all") + allNames<Api>() + overlaid(builtInTargets(), recipe).targets.keys();
    names.removeDuplicates();
    return {tr("Hardware"), 130, names};
}

/// By what the hardware column shows.
QMap<QString, TargetSettings> groupsOf(const Recipe& recipe) {
    QMap<QString, TargetSettings> groups = recipe.targets;
    groups.insert("all", recipe.everyTarget);
    return groups;
}

TargetSettings& groupIn(Recipe& recipe, const QString& hardware) {
    return hardware == "all" ? recipe.everyTarget : recipe.targets[hardware];
}

FormTable* exclusionsTable(const Recipe& recipe) {
    auto* table = new FormTable(tr("Tests to leave out"), "exclusions",
                                {{tr("Name or label")}, hardwareColumn(recipe)});
    const QMap<QString, TargetSettings> groups = groupsOf(recipe);
    for (const auto& [target, settings] : groups.asKeyValueRange()) {
        for (const QString& pattern : settings.exclusions) {
            table->addRow({pattern, target});
        }
    }
    return table;
}

FormTable* variablesTable(const QString& title, const char* name, const Recipe& recipe,
                          VariablesOf which) {
    auto* table =
        new FormTable(title, name, {{tr("Name"), 250}, {tr("Value")}, hardwareColumn(recipe)});
    const QMap<QString, TargetSettings> groups = groupsOf(recipe);
    for (const auto& [target, settings] : groups.asKeyValueRange()) {
        for (const auto& [variable, value] : (settings.*which).asKeyValueRange()) {
            table->addRow({variable, value, target});
        }
    }
    return table;
}

void readVariables(FormTable* table, Recipe& recipe, VariablesOf which) {
    for (const QStringList& cells : table->rows()) {
        addVariable(groupIn(recipe, cells[2]).*which, cells);
    }
}

FormTable* commandsTable(const QString& title, const char* name,
                         const std::vector<RecipeCommand>& commands, bool withFramework) {
    QList<FormColumn> columns{{tr("Name"), 120}, {tr("Command")}, {tr("Time limit, s"), 100}};
    if (withFramework) {
        columns << FormColumn{tr("Framework"), 110, allNames<Framework>()}
                << FormColumn{tr("JUnit report"), 120} << FormColumn{tr("Labels"), 90};
    }
    auto* table = new FormTable(title, name, columns);
    for (const RecipeCommand& one : commands) {
        table->addRow({one.name, commandText(one.command), numberText(one.timeout),
                       nameOf(one.framework), one.report, commandText(one.labels)});
    }
    return table;
}

std::vector<RecipeCommand> readCommands(FormTable* table) {
    std::vector<RecipeCommand> commands;
    for (const QStringList& cells : table->rows()) {
        commands.push_back(
            {cells[0].trimmed(), QProcess::splitCommand(cells[1]), numberIn(cells[2], 0),
             fromName<Framework>(cells.value(3).toStdString()).value_or(Framework::Detect),
             cells.value(4).trimmed(), QProcess::splitCommand(cells.value(5).replace(',', ' '))});
    }
    return commands;
}

} // namespace

void addVariable(Variables& variables, const QStringList& cells) {
    const QString name = cells[0].trimmed();
    if (!isVariableName(name)) {
        refuse(
            tr("“%1” is not a name. Give it without -D or =, and its value beside it.").arg(name));
    }
    if (variables.contains(name)) {
        refuse(tr("%1 is given twice.").arg(name));
    }
    variables.insert(name, cells[1].trimmed());
}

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
    : defines(variablesTable(tr("Defines: the options of the build system"), "defines", recipe,
                             &TargetSettings::defines)),
      environment(variablesTable(tr("Environment variables"), "variables", recipe,
                                 &TargetSettings::environment)),
      tests(commandsTable(tr("Tests, besides those that the project declares"), "testCommands",
                          recipe.tests, true)),
      smoke(commandsTable(tr("Smoke commands, which run first"), "smokeCommands", recipe.smoke,
                          false)),
      exclusions(exclusionsTable(recipe)) {}

Recipe RecipeTables::read() const {
    Recipe recipe{.tests = readCommands(tests), .smoke = readCommands(smoke)};
    readVariables(defines, recipe, &TargetSettings::defines);
    readVariables(environment, recipe, &TargetSettings::environment);
    for (const QStringList& cells : exclusions->rows()) {
        groupIn(recipe, cells[1]).exclusions << cells[0].trimmed();
    }
    return recipe;
}

} // namespace shakedown
