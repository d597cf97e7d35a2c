#include "environment/python_environment.h"

#include "environment/installs.h"
#include "environment/prefix.h"
#include "environment/setup_scripts.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>

namespace shakedown {
namespace {

QList<QStringList> condaSteps(const PythonSetup& setup, const QString& conda, const QString& folder,
                              const QString& checkout) {
    QStringList channels;
    for (const QString& name :
         setup.channels.isEmpty() ? QStringList("conda-forge") : setup.channels) {
        channels << "--channel" << name;
    }
    const QStringList place{"--prefix", folder};
    if (setup.environmentFile.isEmpty()) {
        return {QStringList{"create", "--yes", "--override-channels"} + place + channels +
                setup.condaPackages};
    }
    // conda itself reads such a file only under `env`, where older versions refuse --yes.
    const QStringList create = QFileInfo(conda).baseName() == "micromamba"
                                   ? QStringList{"create", "--yes"}
                                   : QStringList{"env", "create"};
    QList<QStringList> steps{create + place +
                             QStringList{"--file", checkout + "/" + setup.environmentFile}};
    if (!setup.condaPackages.isEmpty()) {
        steps << QStringList{"install", "--yes", "--override-channels"} + place + channels +
                     setup.condaPackages;
    }
    return steps;
}

/// As `conda activate` does: the variables that packages and the environment set, then the hooks.
Variables afterCondaHooks(Variables variables, const QString& folder, const std::stop_token& stop) {
    const auto set = [&variables](const Json& object) {
        for (const auto& item : object.items()) {
            if (item.value().is_string()) {
                variables = overlaidEnvironment(
                    variables, {{QString::fromStdString(item.key()), item.value().get<QString>()}});
            }
        }
    };
    for (const QFileInfo& file :
         QDir(folder + "/etc/conda/env_vars.d").entryInfoList(QDir::Files)) {
        set(parseJson(readFile(file.filePath())));
    }
    set(member(parseJson(readFileOrEmpty(folder + "/conda-meta/state")), "env_vars"));
    for (const QFileInfo& hook : QDir(folder + "/etc/conda/activate.d")
                                     .entryInfoList({onWindows ? "*.bat" : "*.sh"}, QDir::Files)) {
        variables = afterScript(hook.filePath(), folder, variables, stop);
    }
    return variables;
}

void create(const PythonSetup& setup, const Command& maker, const QString& folder,
            const Transcript& log) {
    const QString failure = tr("The Python environment could not be made.");
    if (setup.kind == PythonKind::Venv) {
        runPythonStep(maker.withArguments({"-m", "venv", folder}), failure, log);
    } else {
        removePath(folder); // micromamba refuses a folder that it has not made.
        Command conda = maker;
        conda.environment = overlaid(quietConda(), conda.environment);
        for (const QStringList& step : condaSteps(setup, maker.program, folder, maker.directory)) {
            runPythonStep(conda.withArguments(step), failure, log);
        }
    }
    QStringList wanted = setup.packages;
    for (const QString& file : setup.requirementFiles) {
        wanted << "--requirement" << file;
    }
    if (!wanted.isEmpty()) {
        runPythonStep({pythonIn(folder, setup.kind), QStringList{"-m", "pip", "install"} + wanted,
                       maker.directory,
                       withActivated(maker.environment, folder, setup.kind, log.stop())},
                      failure, log);
    }
}

} // namespace

Variables withActivated(const Variables& variables, const QString& folder, PythonKind kind,
                        const std::stop_token& stop) {
    const Variables plain = withPythonEnvironment(variables, folder, kind);
    return kind == PythonKind::Conda ? afterCondaHooks(plain, folder, stop) : plain;
}

QString pythonIn(const QString& folder, PythonKind kind) {
    if (!onWindows) {
        return folder + "/bin/python";
    }
    return folder + (kind == PythonKind::Conda ? "/python.exe" : "/Scripts/python.exe");
}

void runPythonStep(Command command, const QString& summary, const Transcript& log) {
    // pip would count what PYTHONPATH offers as installed already.
    command.unset = {"PYTHONPATH", "PYTHONHOME", "PIP_USER", "PIP_TARGET", "PIP_PREFIX"};
    command.environment.removeIf([&command](Variables::iterator it) {
        return command.unset.contains(it.key(), systemCase);
    });
    command.environment.insert({{"PIP_DISABLE_PIP_VERSION_CHECK", "1"}, {"PIP_NO_INPUT", "1"}});
    if (const Transcript::Ran ran = log.run(command); !ran.end.succeeded()) {
        throw Error::blocked({.code = "python-setup-failed",
                              .summary = summary,
                              .evidence = log.lastWords(ran),
                              .remedy = tr("Check the packages' names and versions, and the "
                                           "network. The log has all that was printed.")});
    }
}

Variables withPythonEnvironment(Variables variables, const QString& folder, PythonKind kind) {
    const bool conda = kind == PythonKind::Conda;
    QStringList path{QFileInfo(pythonIn(folder, kind)).path()};
    if (conda && onWindows) {
        for (const char* below :
             {"Library/mingw-w64/bin", "Library/usr/bin", "Library/bin", "Scripts", "bin"}) {
            path << folder + "/" + below;
        }
    }
    // A conda environment would otherwise see what `pip install --user` has put at home.
    Variables own{{conda ? "CONDA_PREFIX" : "VIRTUAL_ENV", QDir::toNativeSeparators(folder)},
                  {"PYTHONNOUSERSITE", "1"}};
    if (!variableOf(variables, "PYTHONHOME").isEmpty()) {
        own.insert("PYTHONHOME", "");
    }
    return overlaidEnvironment(withLeading(std::move(variables), "PATH", path), own);
}

CacheKey cacheKeyOf(const PythonPlan& plan, const FoundTool& maker, const QString& checkout) {
    QStringList parts{plan.content, plan.installsLocalFiles ? checkout : QString()};
    if (plan.setup.kind == PythonKind::Venv) {
        parts << QFileInfo(maker.program).canonicalFilePath() << maker.version;
    }
    // A digest, as the address of a package index may hold a password.
    return {CacheKind::Python, digestOf(parts.join('\n').toUtf8()), plan.title()};
}

PythonEnvironment providePython(const PythonPlan& plan, const FoundTool& maker,
                                const QString& checkout, const Variables& variables,
                                const Cache& cache, const Transcript& log) {
    CacheEntry entry = cache.provide(cacheKeyOf(plan, maker, checkout), [&](const QString& folder) {
        cache.report({.activity = tr("Making the Python environment")});
        create(plan.setup, {maker.program, {}, checkout, variables}, folder, log);
    });
    if (plan.installsLocalFiles) {
        writeFile(entry.folder + "/used-once", {}); // A changed entry is made anew.
        entry.wasChanged = false;
    }
    PythonEnvironment made{entry, pythonIn(entry.folder, plan.setup.kind),
                           withActivated(variables, entry.folder, plan.setup.kind, log.stop())};
    for (const QString& script : plan.setup.scripts) {
        if (isScriptForThisSystem(script)) {
            made.variables =
                afterScript(checkout + "/" + script, checkout, made.variables, log.stop());
        }
    }
    return made;
}

} // namespace shakedown
