#include "building/drivers/drivers.h"
#include "building/tool_output.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// A project's own script, or none where the recipe only names tests.
class CommandDriver : public BuildDriver {
public:
    CommandDriver(const BuildSettings& settings, Command command, const EventSink& report)
        : BuildDriver(settings, report), m_command(std::move(command)) {}

    Status build(const Transcript& log) override {
        if (m_command.program.isEmpty()) {
            return Status::Skipped;
        }
        buildBy(m_command, log);
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& /*log*/) const override { return {}; }

private:
    Command m_command;
};

bool hasPythonTests(const BuildSettings& settings) {
    static const QRegularExpression test(R"((?:^|/)(?:test_[^/]*|[^/]*_test)\.py$)");
    return std::any_of(settings.trackedFiles.keyBegin(), settings.trackedFiles.keyEnd(),
                       [](const QString& path) { return path.contains(test); });
}

} // namespace

Status BuildDriver::configure(const Transcript& /*log*/) {
    removePath(m_settings.folder);
    makeFolder(m_settings.folder);
    return Status::Skipped;
}

Command BuildDriver::tool(const QStringList& names) const {
    for (const QString& name : names) {
        if (const QString program = findProgram(name, m_settings.environment); !program.isEmpty()) {
            return {.program = program,
                    .directory = m_settings.source,
                    .environment = m_settings.environment};
        }
    }
    throw Error::blocked(
        {.code = "missing-tool",
         .summary = tr("This project needs %1, which is not installed, or not on the PATH.")
                        .arg(names.first()),
         .remedy = tr("Install it, or choose another build system in Options.")});
}

void BuildDriver::reportVersion(const QString& title, const Command& tool,
                                const std::stop_token& stop) const {
    const QString answer = capture(tool.withArguments({"--version"}), stop).output;
    report(Fact{title, answer.section('\n', 0, 0).trimmed()});
}

void BuildDriver::configureBy(const Command& command, const Transcript& log) const {
    if (const ToolRun run = runTool(command, m_settings, log, m_report); !run.succeeded) {
        throw Error::blocked({"configure-failed", tr("The project could not be configured."),
                              run.evidence,
                              tr("Fix the first error, or change the defines, then run again.")});
    }
}

void BuildDriver::buildBy(Command command, const Transcript& log) const {
    command.environment = overlaidEnvironment(readableOutput(), command.environment);
    if (const ToolRun run = runTool(command, m_settings, log, m_report); !run.succeeded) {
        throw Error::blocked(explainFailedBuild(run));
    }
}

QByteArray BuildDriver::ask(const Command& command, const std::stop_token& stop) {
    const Captured answer = capture(command, stop);
    if (!answer.end.succeeded()) {
        throw Error::blocked({.code = "test-listing-failed",
                              .summary = tr("The project's tests could not be listed."),
                              .evidence = answer.evidence() << shellLine(command),
                              .remedy = tr("Fix the error, then run again.")});
    }
    return answer.output;
}

BuildSystem detectBuildSystem(const BuildSettings& settings) {
    return detectBuildSystem(settings, [&settings](const QString& name) {
        return QFileInfo(settings.source + "/" + name).isFile();
    });
}

BuildSystem detectBuildSystem(const BuildSettings& settings,
                              const std::function<bool(const QString&)>& isFile) {
    using enum BuildSystem;
    // A Makefile is last, as it is often only a shortcut to one of the others.
    const std::vector<std::pair<BuildSystem, QStringList>> marks{
        {CMake, {"CMakeLists.txt"}},
        {Meson, {"meson.build"}},
        {Cargo, {"Cargo.toml"}},
        {Bazel, {"MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"}},
        {Python,
         {"pytest.ini", "conftest.py", "pyproject.toml", "setup.py", "setup.cfg", "tox.ini"}},
        {Make, {"GNUmakefile", "makefile", "Makefile"}}};
    for (const auto& [system, files] : marks) {
        if (std::ranges::any_of(files, isFile) && (system != Python || hasPythonTests(settings))) {
            return system;
        }
    }
    return Detect;
}

std::unique_ptr<BuildDriver> makeDriver(BuildSystem system, const BuildSettings& settings,
                                        const Command& command, const EventSink& report) {
    switch (system) {
    case BuildSystem::Meson:
        return mesonDriver(settings, report);
    case BuildSystem::Cargo:
        return cargoDriver(settings, report);
    case BuildSystem::Bazel:
        return bazelDriver(settings, report);
    case BuildSystem::Python:
        return pythonDriver(settings, report);
    case BuildSystem::Make:
        return makeToolDriver(settings, report);
    default:
        return std::make_unique<CommandDriver>(settings, command, report);
    }
}

} // namespace shakedown
