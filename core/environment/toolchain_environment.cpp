// Choosing a toolchain, and making its environment. Finding them is in toolchain_search.cpp.
#include "environment/setup_scripts.h"
#include "environment/toolchains.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/programs.h"

#include <QDir>

namespace shakedown {
namespace {

Error brokenToolchain(const Toolchain& toolchain, const QStringList& evidence) {
    return Error::blocked(
        {.code = "missing-compiler",
         .summary = tr("%1 could not be set up.").arg(toolchain.title),
         .evidence = evidence,
         .remedy =
             tr("Repair its C++ tools in its installer, or choose another compiler in Options.")});
}

/// By CC or CXX, or as a developer prompt or an MSYS2 shell. Git's shell looks like the last, but
/// has no compiler.
bool hasChosenCompiler(const Variables& environment) {
    const auto has = [&environment](const char* name) {
        return !variableOf(environment, name).isEmpty();
    };
    return has("CC") || has("CXX") || has("VCINSTALLDIR") ||
           (has("MSYSTEM") && !findProgram("cc", environment).isEmpty());
}

/// What the set-up script adds or changes.
Variables capturedEnvironment(const Toolchain& toolchain, const Variables& environment,
                              const std::stop_token& stop) {
    const ScriptEffect effect = effectOf(
        {.program = toolchain.setupScript,
         .arguments = toolchain.windowsSdk.split(' ', Qt::SkipEmptyParts),
         .environment = overlaidEnvironment(environment, {{"VSCMD_SKIP_SENDTELEMETRY", "1"}})},
        stop);
    if (effect.failure) {
        throw brokenToolchain(toolchain, effect.failure->evidence());
    }
    return effect.changes;
}

} // namespace

std::optional<Toolchain> chooseToolchain(const QString& wanted, const Variables& environment,
                                         const std::stop_token& stop) {
    if (wanted == noToolchain ||
        (wanted.isEmpty() && (!onWindows || hasChosenCompiler(environment)))) {
        return std::nullopt;
    }
    QStringList others;
    for (const Toolchain& one : findToolchains(environment, stop)) {
        if (wanted.isEmpty() || one.id == wanted || one.id.startsWith(wanted + "-")) {
            return one;
        }
        others << one.id + ": " + one.title;
    }
    if (wanted.isEmpty()) {
        return std::nullopt;
    }
    throw Error::blocked(
        {.code = "missing-compiler",
         .summary = tr("The toolchain “%1” is not installed.").arg(wanted),
         .evidence = others,
         .remedy = tr("Install it, or choose another compiler in Options or for the target.")});
}

Variables withToolchain(const Toolchain& toolchain, const Variables& environment,
                        const std::stop_token& stop) {
    Variables result = environment;
    for (const auto& [name, value] : toolchain.defaults.asKeyValueRange()) {
        if (const QString spelling = spellingIn(result, name); result.value(spelling).isEmpty()) {
            result.insert(spelling, value);
        }
    }
    if (!toolchain.setupScript.isEmpty()) {
        result = overlaidEnvironment(result, capturedEnvironment(toolchain, environment, stop));
    }
    const QStringList path =
        toolchain.folders + QStringList(variableOf(result, "PATH")) + toolchain.lastFolders;
    result = overlaidEnvironment(
        result, {{"PATH", QDir::toNativeSeparators(path.join(QDir::listSeparator()))}});
    // vcvars can print an error and still exit with 0.
    if (const QString compiler = toolchain.defaults["CXX"];
        findProgram(compiler, result).isEmpty()) {
        throw brokenToolchain(toolchain, {tr("It did not put %1 on the PATH.").arg(compiler)});
    }
    return result;
}

} // namespace shakedown
