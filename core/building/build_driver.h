// A build system other than CMake: how it builds a project, and which tests it declares. Each is
// one file in drivers/.
#pragma once

#include "building/build_settings.h"
#include "model/build_system.h"
#include "model/entry.h"
#include "model/event.h"
#include "process/transcript.h"

#include <memory>

namespace shakedown {

/// Any step throws an Error if it fails.
class BuildDriver {
public:
    BuildDriver(BuildSettings settings, EventSink report)
        : m_settings(std::move(settings)), m_report(std::move(report)) {}
    virtual ~BuildDriver() = default;
    Q_DISABLE_COPY_MOVE(BuildDriver)

    /// Leaves nothing in the build folder that could change a verdict. Skipped if that is all it
    /// does.
    virtual Status configure(const Transcript& log);
    virtual Status build(const Transcript& log) = 0;
    [[nodiscard]] virtual std::vector<Entry> tests(const Transcript& log) const = 0;

protected:
    [[nodiscard]] const BuildSettings& settings() const { return m_settings; }
    void report(const Event& event) const { m_report(event); }

    /// The first of `names` that is installed, without arguments, in the source folder.
    [[nodiscard]] Command tool(const QStringList& names) const;

    void reportVersion(const QString& title, const Command& tool,
                       const std::stop_token& stop) const;
    void configureBy(const Command& command, const Transcript& log) const;
    void buildBy(Command command, const Transcript& log) const;

    /// The output of a command that tells of the project's tests.
    static QByteArray ask(const Command& command, const std::stop_token& stop);

private:
    BuildSettings m_settings;
    EventSink m_report;
};

/// By the files in the project's top folder. Detect if they name none.
BuildSystem detectBuildSystem(const BuildSettings& settings);

/// The same where `isFile` knows that folder's files.
BuildSystem detectBuildSystem(const BuildSettings& settings,
                              const std::function<bool(const QString&)>& isFile);

/// `system` is neither Detect nor CMake. `command` is what builds under BuildSystem::Command.
std::unique_ptr<BuildDriver> makeDriver(BuildSystem system, const BuildSettings& settings,
                                        const Command& command, const EventSink& report);

} // namespace shakedown
