#include "building/cmake_project.h"

#include "building/build_folder.h"
#include "building/fetch_content.h"
#include "building/presets.h"
#include "building/target_build.h"
#include "building/tool_output.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "process/programs.h"

#include <QFileInfo>

namespace shakedown {
namespace {

/// Defaults, given as variables so that the user's environment, a preset or the project overrides.
Variables toolEnvironment(const BuildSettings& settings) {
    Variables defaults;
    if (!findProgram("ninja", settings.environment).isEmpty()) {
        defaults.insert("CMAKE_GENERATOR", "Ninja");
    } else if (onWindows && variableOf(settings.environment, "VCINSTALLDIR").isEmpty() &&
               (!variableOf(settings.environment, "CXX").isEmpty() ||
                !findProgram("mingw32-make", settings.environment).isEmpty())) {
        defaults.insert("CMAKE_GENERATOR", "MinGW Makefiles"); // CMake would use MSVC instead.
    }
    if (const QString ccache = findProgram("ccache", settings.environment); !ccache.isEmpty()) {
        defaults.insert("CCACHE_DIR", settings.compileCache);
        for (const char* language : {"C", "CXX", "CUDA"}) {
            defaults.insert(QString("CMAKE_%1_COMPILER_LAUNCHER").arg(language), ccache);
        }
    }
    defaults.removeIf(
        [](Variables::iterator it) { return qEnvironmentVariableIsSet(qUtf8Printable(it.key())); });
    return overlaidEnvironment(overlaid(defaults, readableOutput()), settings.environment);
}

Command buildCommand(const Configured& configured, const BuildSettings& settings,
                     const BuildPlan& plan) {
    QStringList targets = plan.targets;
    if (plan.everything) {
        targets = (settings.targets.isEmpty() ? QStringList("all") : settings.targets) + targets;
    }
    if (const QString& generator = configured.model.generator;
        generator.startsWith("Visual Studio") || generator == "Xcode") {
        std::ranges::replace(targets, QString("all"), QString("ALL_BUILD"));
    }
    targets.removeDuplicates();
    Command command = configured.cmake.withArguments(
        {"--build", settings.folder, "--parallel", QString::number(settings.jobs)});
    if (!configured.model.configuration.isEmpty()) {
        command.arguments << "--config" << configured.model.configuration;
    }
    return command.withArguments(QStringList("--target") + targets);
}

void listTests(Configured& configured, const std::stop_token& stop) {
    auto tests = listDeclaredTests(configured.cmake, configured.model.configuration, stop);
    configured.testsKnown = tests.has_value();
    configured.tests = std::move(tests).value_or(std::vector<DeclaredTest>());
}

} // namespace

CMakeProject::CMakeProject(BuildSettings settings, EventSink report)
    : m_settings(std::move(settings)), m_report(std::move(report)),
      m_cmake{.program = findProgram("cmake", m_settings.environment),
              .directory = m_settings.source,
              .environment = toolEnvironment(m_settings)} {
    if (m_cmake.program.isEmpty()) {
        throw Error::blocked({.code = "missing-tool",
                              .summary = tr("CMake is not installed, or not on the PATH."),
                              .remedy = tr("Install CMake 3.20 or later from cmake.org or your "
                                           "package manager, then run again.")});
    }
}

QStringList CMakeProject::presets(const std::stop_token& stop) const {
    return rankedPresets(m_cmake, stop);
}

Command CMakeProject::configureCommand(const TestSetup& setup, const std::stop_token& stop) const {
    Command command = m_cmake.withArguments({"-S", m_settings.source, "-B", m_settings.folder});
    if (!setup.preset.isEmpty()) {
        command.arguments << "--preset=" + setup.preset;
    }
    Variables defines =
        overlaid(overlaid(m_settings.cmakeDefines, setup.switches), m_settings.defines);
    const auto ofPreset = [&] {
        return setup.preset.isEmpty() ? Variables() : presetDefines(m_cmake, setup.preset, stop);
    };
    if (!m_settings.fetchCache.isEmpty()) {
        defines.insert(fetchCacheDefines(m_settings, ofPreset()));
    }
    if (!m_settings.compileFlags.isEmpty()) {
        // Both ways, as a project may overwrite either.
        defines.insert(flagDefines(m_settings, ofPreset()));
        command.environment = withFlagVariables(command.environment, m_settings);
    }
    if (!m_settings.buildType.isEmpty()) {
        defines.insert("CMAKE_BUILD_TYPE", m_settings.buildType);
    }
    for (const auto& [name, value] : defines.asKeyValueRange()) {
        command.arguments << "-D" + name + "=" + value;
    }
    return command;
}

Configured CMakeProject::configure(const TestSetup& setup, const Transcript& log) const {
    Configured result{.setup = setup, .cmake = m_cmake};
    if (!m_settings.preset.isEmpty()) {
        if (const QStringList known = presets(log.stop()); !known.contains(m_settings.preset)) {
            throw Error::input(
                {.code = "unknown-preset",
                 .summary = tr("This revision has no usable preset “%1”.").arg(m_settings.preset),
                 .remedy = known.isEmpty() ? tr("It has none. Files that git ignores are not read.")
                                           : tr("Use one of: %1.").arg(known.join(", "))});
        }
        result.setup.preset = m_settings.preset;
    }
    result.setup.switches.removeIf(
        [this](Variables::iterator it) { return m_settings.defines.contains(it.key()); });
    const Command command = configureCommand(result.setup, log.stop());
    const Reuse reuse = prepareBuildFolder(m_settings, command);
    result.reused = reuse != Reuse::Nothing;
    const QString outputRecord = m_settings.folder + ".configure.log";
    if (reuse == Reuse::Everything) {
        log.write(tr("Nothing has changed since: %1").arg(shellLine(command)));
    } else {
        requestCodeModel(m_settings.folder);
        const qint64 begin = QFileInfo(log.path()).size();
        // Messages wait until it is known whether this attempt is the one that counts.
        const ToolRun run = runTool(command, m_settings, log, [this](const Event& event) {
            if (std::holds_alternative<StageProgressed>(event)) {
                m_report(event);
            }
        });
        result.messages = run.messages;
        writeFile(outputRecord, tailOf(log.path(), begin, 1 << 20).toUtf8());
        if (!run.succeeded) {
            result.failure = explainFailedConfigure(run);
            return result;
        }
    }
    result.output = readFileOrEmpty(outputRecord);
    result.model = readCodeModel(m_settings.folder, m_settings.buildType);
    if (reuse != Reuse::Everything) {
        recordConfigure(m_settings, command, result.model);
    }
    if (!result.setup.preset.isEmpty()) {
        result.presetEnvironment = presetEnvironment(m_cmake, result.setup.preset, log.stop());
        result.cmake.environment =
            overlaidEnvironment(result.cmake.environment, result.presetEnvironment);
    }
    result.cmake.directory = m_settings.folder;
    listTests(result, log.stop());
    return result;
}

void CMakeProject::useConfiguration(Configured& configured, const QString& name,
                                    const std::stop_token& stop) const {
    configured.model = readCodeModel(m_settings.folder, name);
    listTests(configured, stop);
}

BuildPlan CMakeProject::build(const Configured& configured, const BuildNeeds& needs,
                              const Transcript& log) const {
    BuildPlan plan = planBuild(configured.model, configured.tests, needs);
    plan.everything = plan.everything || !configured.testsKnown;
    forgetContent(m_settings.folder);
    for (const QString& program : plan.everything ? QStringList() : plan.programsLeftOut) {
        removePath(program);
    }
    ToolRun run{.succeeded = true};
    try {
        if (plan.everything || !plan.targets.isEmpty()) {
            run = runTool(buildCommand(configured, m_settings, plan), m_settings, log, m_report);
        }
    } catch (const Cancelled&) {
        // A build tool that is asked to stop removes what it had half written. On Windows it is
        // ended at once, and only Ninja's log then tells such files from whole ones.
        if (!onWindows || configured.model.generator.startsWith("Ninja")) {
            recordContent(m_settings.folder);
        }
        throw;
    }
    recordContent(m_settings.folder);
    if (!run.succeeded) {
        throw Error::blocked(explainFailedBuild(run));
    }
    return plan;
}

std::vector<Fact> CMakeProject::tools(const Configured& configured,
                                      const std::stop_token& stop) const {
    const CodeModel& model = configured.model;
    const auto versionOf = [&](const QString& name) {
        const QString program = findProgram(name, m_settings.environment);
        const Command ask{.program = program, .arguments = {"--version"}};
        return program.isEmpty() ? tr("not installed")
                                 : QString(capture(ask, stop).output).section('\n', 0, 0);
    };
    std::vector<Fact> facts{{buildTypeFact, model.configuration.isEmpty()
                                                ? tr("none (the project sets no default)")
                                                : model.configuration},
                            {"CMake", model.cmakeVersion},
                            {"Generator", model.generator.startsWith("Ninja")
                                              ? model.generator + " " + versionOf("ninja")
                                              : model.generator},
                            {"Compile cache", versionOf("ccache")}};
    for (const Compiler& compiler : model.compilers) {
        facts.push_back({compiler.language + " compiler", compiler.version + ", " + compiler.path});
    }
    return facts;
}

} // namespace shakedown
