#include "ci/systems/azure_steps.h"

#include "ci/systems/azure_expression.h"
#include "ci/systems/machines.h"
#include "ci/systems/shell_lines.h"

#include <algorithm>

namespace shakedown::ci_systems::azure {
namespace {

constexpr const char* commonKeys = "displayName name condition continueOnError enabled env "
                                   "timeoutInMinutes retryCountOnTaskFailure task inputs";

const QRegularExpression& macroPattern() {
    static const QRegularExpression macro(R"(\$\(([\w.-]+)\))");
    return macro;
}

QString macrosIn(const QString& text, const Variables& variables, const Yaml& place,
                 QStringList& open, Allowance& allowance) {
    return replacedWithin(text, macroPattern(), place, [&](const QRegularExpressionMatch& macro) {
        const QString name = environmentName(macro.captured(1));
        if (!variables.contains(name) || open.contains(name)) {
            return macro.captured();
        }
        open << name;
        allowance.spend(scalarAt(place, variables[name]), static_cast<int>(open.size()));
        QString value = macrosIn(variables[name], variables, place, open, allowance);
        open.removeLast();
        return value;
    });
}

/// A step in the form of a task, whichever way it is written. Inputs are in lower case.
struct Task {
    QString name;
    Variables inputs;
};

Task taskOf(const Yaml& step) {
    static const QMap<QString, QString> shortcuts{{"bash", "Bash"},
                                                  {"powershell", "PowerShell"},
                                                  {"pwsh", "PowerShell"},
                                                  {"script", "CmdLine"}};
    Task task{step["task"].text().section('@', 0, 0)};
    const Yaml inputs =
        step.has("task") ? step["inputs"] : without(step, QString(commonKeys).split(' '));
    for (const auto& [name, value] : inputs.members()) {
        task.inputs[name.toLower()] = value.text();
    }
    for (const auto& [key, name] : shortcuts.asKeyValueRange()) {
        if (step.has(key)) {
            task.name = name;
            task.inputs.remove(key);
            task.inputs.insert({{"script", step[key].text()}, {"targettype", "inline"}});
            if (key == "pwsh") {
                task.inputs["pwsh"] = "true";
            }
        }
    }
    // Version 1 has no script, and runs a program.
    if (task.name == "CmdLine" && task.inputs.contains("filename")) {
        task.inputs["script"] = task.inputs.take("filename") + " " + task.inputs.take("arguments");
    }
    return task;
}

/// No shell reads CMake's arguments: only spaces and double quotes mean anything.
QString literalForBash(const QString& arguments) {
    static const QRegularExpression word(R"((?:"(?:\\"|[^"])*+"?|[^\s"])++)");
    static const QRegularExpression quote(R"re((?<!\\)")re");
    Command command{.program = "cmake"};
    for (const QRegularExpressionMatch& match : word.globalMatch(arguments)) {
        command.arguments << match.captured().remove(quote).replace("\\\"", "\"");
    }
    return shellLine(command, Shell::Bash);
}

/// Takes from `inputs` those that it uses. It leaves `step` alone if the task is no script.
void makeScript(CiStep& step, const QString& task, Variables& inputs, bool windows) {
    const auto on = [&](const char* input) {
        return inputs.take(input).toLower() == "true";
    };
    const QString name = task.toLower();
    if (!QStringList{"bash", "cmake", "cmdline", "powershell"}.contains(name)) {
        return;
    }
    step.directory = firstOf(
        {inputs.take("workingdirectory"), inputs.take("cwd"), inputs.take("workingfolder")});
    step.shell = commandLineOf(windows && name != "bash" ? LineShell::Cmd : LineShell::Bash);
    step.script = inputs.take("script");
    const bool inlined = inputs.take("targettype").toLower() == "inline";
    const QString file = '"' + inputs.take("filepath") + "\" " + inputs.take("arguments");
    if (name == "cmake") {
        const QString folder = '"' + firstOf({std::exchange(step.directory, {}), "build"}) + '"';
        const QString arguments = inputs.take("cmakeargs").replace('\n', ' ').trimmed();
        const bool inShell = on("runinsideshell") || windows;
        step.script = QString(windows ? "if not exist %1 mkdir %1\ncd /d %1 && %2"
                                      : "mkdir -p %1\ncd %1 && %2")
                          .arg(folder, inShell ? "cmake " + arguments : literalForBash(arguments));
    } else if (name == "bash" && !inlined) {
        step.script = "bash " + file.trimmed();
    } else if (name == "powershell") {
        step.shell =
            commandLineOf(on("pwsh") || !windows ? LineShell::Pwsh : LineShell::PowerShell);
        step.script = QString("$ErrorActionPreference = '%1'\n%2\n%3")
                          .arg(firstOf({inputs.take("erroractionpreference"), "Stop"}),
                               inlined ? step.script : ". " + file,
                               on("ignorelastexitcode") ? "exit 0" : exitAsLastProgram());
    }
    if (step.script.trimmed().isEmpty()) {
        step.problem = tr("The step has no script.");
    }
}

bool mayYetBeSet(const QString& name, const JobState& state) {
    static const QRegularExpression setting(R"(task\.setvariable[^\]]*?variable=([\w.-]+))",
                                            QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch& match : setting.globalMatch(state.assumed.join('\n'))) {
        const QString set = environmentName(match.captured(1));
        if (environmentName(name) == set || environmentName(name).endsWith("_" + set)) {
            return true;
        }
    }
    return false;
}

void decide(CiStep& step, const Yaml& written, const Variables& variables, const JobState& state) {
    step.conditionText = written["condition"].text().trimmed();
    const auto variable = [&](const QString& name) -> std::optional<Yaml> {
        const QString value = variables.value(environmentName(name));
        if (mayYetBeSet(name, state) || value.startsWith("$[")) {
            return std::nullopt;
        }
        return scalarAt(written, withMacros(value, variables, written));
    };
    const std::optional<Yaml> result =
        evaluated(firstOf({step.conditionText, "succeeded()"}),
                  {.variable = variable, .failed = state.failed}, written);
    step.condition = !result           ? StepCondition::Undecided
                     : isTrue(*result) ? StepCondition::Holds
                                       : StepCondition::Fails;
    if (saysNo(written["enabled"])) {
        step.condition = StepCondition::Fails;
        step.conditionText = "enabled: false";
    }
}

/// A macro that nothing defines stays, as `$(nproc)` has to. One with a capital or a dot is hardly
/// a command, though.
QString resolved(CiStep& step, const QString& text, const Variables& variables, const Yaml& place,
                 const JobState& state) {
    static const QRegularExpression unlikeCommand(R"([A-Z]|\w\.(?!sh$|py$))");
    static const QRegularExpression late(
        R"(\$\[\s*((?:stage)?dependencies[^\s,)]*[^\s,)\]]|\w+\())",
        QRegularExpression::CaseInsensitiveOption);
    const QString result = withMacros(text, variables, place);
    for (const QRegularExpressionMatch& match : late.globalMatch(result)) {
        step.unknowns << match.captured(1);
    }
    return substituted(result, macroPattern(), [&](const QRegularExpressionMatch& macro) {
        const QString name = macro.captured(1);
        if (mayYetBeSet(name, state)) {
            return macro.captured();
        }
        if (soundsSecret(name)) {
            step.secrets << name;
            return QString();
        }
        if (name.contains(unlikeCommand)) {
            step.unknowns << name;
        }
        return macro.captured();
    });
}

void complete(CiStep& step, const Yaml& written, bool windows, const QString& home,
              const JobState& state) {
    Variables variables = state.defined;
    for (const auto& [name, value] : state.left.asKeyValueRange()) {
        variables[environmentName(name)] = value;
    }
    variables["AGENT_JOBSTATUS"] = state.failed ? "Failed" : "Succeeded";
    const QStringList names = variables.keys();
    variables["HOME"] = variables.value("HOME", home);
    const auto text = [&](const QString& with) {
        return resolved(step, with, variables, written, state);
    };
    step.environment.clear();
    for (const QString& name : names) {
        step.environment[name] = withMacros(variables[name], variables, written);
    }
    for (const auto& [name, value] : written["env"].members()) {
        step.environment[name] = text(value.text());
    }
    step.name = withMacros(step.name, variables, written);
    for (QString& value : step.inputs) {
        value = text(value);
    }
    if (step.action != "actions/checkout") {
        Task task = taskOf(written);
        for (QString& value : task.inputs) {
            value = text(value);
        }
        makeScript(step, task.name, task.inputs, windows);
    }
    decide(step, written, variables, state);
}

ListedStep listedStep(const Yaml& written, bool windows, QStringList& leftOut) {
    Task task = taskOf(written);
    const QString kind = written.members().empty() ? written.text() : written.members().front().key;
    ListedStep listed = actionStep(
        written, firstOf({task.name, kind}),
        variablesOf(written.has("task") ? written["inputs"] : without(written, {"env"})));
    CiStep trial;
    makeScript(trial, task.name, task.inputs, windows);
    if (!trial.shell.isEmpty()) {
        listed = scriptStep(written, task.name, {}, {});
        for (const auto& [name, value] : task.inputs.asKeyValueRange()) {
            if (value.toLower() != "false") {
                leftOut << task.name + ": " + name;
            }
        }
    } else if (written["checkout"].text() == "self") {
        listed = checkoutStep(
            written, {{"submodules", firstOf({written["submodules"].text().toLower(), "false"})},
                      {"lfs", saysYes(written["lfs"]) ? "true" : "false"}});
        leftOut += otherKeys(written,
                             commonKeys + QString(" checkout submodules lfs clean fetchDepth "
                                                  "fetchTags persistCredentials"),
                             "checkout.");
    } else if (written.has("checkout") || written.has("template")) {
        const QString key = written.has("checkout") ? "checkout" : "template";
        listed = actionStep(written, key + ": " + written[key].text());
        leftOut << listed.step.action;
    }
    if (written.has("task")) {
        leftOut += otherKeys(written, commonKeys);
    }
    listed.step.name =
        firstOf({written["displayName"].text(), written["name"].text(), listed.step.name});
    listed.step.environment = variablesOf(written["env"]);
    listed.step.mayFail = saysYes(written["continueOnError"]);
    listed.step.timeout = written["timeoutInMinutes"].text().toDouble() * 60;
    listed.id = written["name"].text();
    return listed;
}

} // namespace

QString withMacros(const QString& text, const Variables& variables, const Yaml& place) {
    QStringList open;
    Allowance allowance(10'000);
    return macrosIn(text, variables, place, open, allowance);
}

std::vector<ListedStep> listedSteps(const Yaml& steps, CiSystem system, const JobFolders& folders,
                                    QStringList& leftOut) {
    const std::vector<Yaml> items = steps.items();
    std::vector<ListedStep> all;
    const bool windows = isForWindows(system);
    std::vector<Yaml> written;
    if (std::ranges::none_of(items, [](const Yaml& item) { return item.has("checkout"); })) {
        written.push_back(mapAt(steps, {{"checkout", scalarAt(steps, "self")}}));
    }
    std::ranges::copy_if(items, std::back_inserter(written),
                         [](const Yaml& item) { return item["checkout"].text() != "none"; });
    for (const Yaml& item : written) {
        all.push_back(listedStep(item, windows, leftOut));
        all.back().complete = [item, windows, home = folders.home](CiStep& step,
                                                                   const JobState& state) {
            complete(step, item, windows, home, state);
        };
    }
    return all;
}

} // namespace shakedown::ci_systems::azure
