#include "environment/setup_scripts.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace shakedown {

ScriptEffect effectOf(const Command& script, const std::stop_token& stop) {
    // The path comes as a variable, so it needs no quoting. The script's own output goes aside.
    Command call = script;
    call.environment.insert("SHAKEDOWN_SETUP", QDir::toNativeSeparators(script.program));
    const QTemporaryDir scratch;
    if (onWindows) {
        call.program = scratch.filePath("capture.cmd");
        writeFile(call.program, "@echo off\r\ncall \"%SHAKEDOWN_SETUP%\" %* 1>&2\r\n"
                                "if errorlevel 1 exit /b 1\r\nset\r\n");
    } else {
        // Hooks often end with a test that is false, so only `exit` counts as failing.
        call.program = "bash";
        call.arguments = QStringList{"-c", R"(. "$SHAKEDOWN_SETUP" >&2; /usr/bin/env -0)", "bash"} +
                         script.arguments;
    }
    const Captured result = capture(call, stop, 300);
    if (!result.end.succeeded() || result.output.isEmpty()) {
        return {.failure = result};
    }
    const QStringList shellsOwn{"_", "SHLVL", "PWD", "OLDPWD"};
    ScriptEffect effect;
    for (const QString& line : onWindows ? plainText(result.output).remove('\r').split('\n')
                                         : QString::fromUtf8(result.output).split(QChar::Null)) {
        const QString name = line.section('=', 0, 0);
        const QString value = line.section('=', 1);
        if (isVariableName(name) && !shellsOwn.contains(name) &&
            value != variableOf(call.environment, name)) {
            effect.changes.insert(name, value);
        }
    }
    return effect;
}

Variables afterScript(const QString& script, const QString& directory, const Variables& environment,
                      const std::stop_token& stop) {
    const auto refuse = [&script](const QStringList& evidence) {
        return Error::blocked(
            {.code = "script-failed",
             .summary =
                 tr("The script %1 did not set its variables.").arg(QFileInfo(script).fileName()),
             .evidence = QStringList(script) + evidence,
             .remedy = tr("It must exist, and end without calling exit.")});
    };
    if (!QFileInfo(script).isFile()) {
        throw refuse({tr("There is no such file.")});
    }
    if (!onWindows && readFile(script).contains("\r\n")) {
        throw refuse({tr("It has Windows line ends, which would end up in the values.")});
    }
    const ScriptEffect effect =
        effectOf({.program = script, .directory = directory, .environment = environment}, stop);
    if (effect.failure) {
        throw refuse(effect.failure->evidence());
    }
    return overlaidEnvironment(environment, effect.changes);
}

bool isScriptForThisSystem(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return (suffix == "bat" || suffix == "cmd") ? onWindows : !onWindows && suffix != "ps1";
}

} // namespace shakedown
