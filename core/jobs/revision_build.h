// One revision on its way from checked out to built, and what can be run from it.
#pragma once

#include "building/build_driver.h"
#include "building/gpu_switches.h"
#include "jobs/revision_settings.h"
#include "model/test_preset.h"
#include "perf/benchmark_programs.h"
#include "testing/batches.h"

namespace shakedown {

class RevisionBuild {
public:
    /// Throws an Error if the revision has neither a known build system nor commands in its recipe.
    RevisionBuild(RevisionSettings settings, RunRequest request, EventSink report);

    /// Looks for the project's option for the target's GPU API, unless `known` gives it. Call it
    /// before configure().
    GpuSwitches switchGpuOn(const std::optional<Variables>& known, const Transcript& log);

    /// Starts from `known` if given. These two are Skipped if there is nothing of the kind to do.
    Status configure(const std::optional<TestSetup>& known, const Transcript& log);
    Status build(const Transcript& log);

    /// What it took to get tests from CMake, if it got any.
    [[nodiscard]] std::optional<TestSetup> testSetup() const;
    [[nodiscard]] bool builtEverything() const { return m_plan.everything; }

    /// The entries that the request selects.
    [[nodiscard]] std::vector<Entry> tests(const TestHistory& history, const Transcript& log) const;
    [[nodiscard]] SessionSettings sessionSettings() const;
    [[nodiscard]] Repetition repetition() const;
    [[nodiscard]] std::vector<Entry> smokeCommands() const;
    [[nodiscard]] std::vector<BenchmarkProgram> benchmarks() const;

    /// Seconds for a command that has no limit of its own.
    [[nodiscard]] double defaultTimeout() const;
    [[nodiscard]] const BuildSettings& settings() const { return m_settings.build; }
    [[nodiscard]] const Target& target() const { return m_settings.target; }
    [[nodiscard]] const Launcher& launcher() const { return m_settings.launcher; }
    [[nodiscard]] const CodeModel& model() const { return m_configured.model; }
    [[nodiscard]] const Recipe& recipe() const { return m_settings.recipe; }

    [[nodiscard]] const QStringList& libraryFolders() const { return m_settings.libraryFolders; }
    [[nodiscard]] const RevisionNeeds& needs() const { return m_settings.needs; }
    [[nodiscard]] const QString& configureOutput() const { return m_configured.output; }

    /// The project's folder, by the one that a wheel's tests were copied to.
    [[nodiscard]] QMap<QString, QString> originals() const;

    /// A recipe's command, as it runs on this build and target.
    [[nodiscard]] Command commandFrom(const QStringList& words) const;

    /// Every entry that the project and the recipe declare, whatever the request selects.
    [[nodiscard]] std::vector<Entry> allEntries(const TestHistory& history,
                                                const Transcript& log) const;

    /// Those of `entries` that `request` asks for, under this build's exclusions and test preset.
    [[nodiscard]] std::vector<Entry> select(std::vector<Entry> entries, const RunRequest& request,
                                            const TestHistory& history,
                                            const Transcript& log) const;

    /// Only the revision under test has its notes shown.
    void note(const Note& note) const { m_report(note); }

private:
    Status buildWithCMake(const Transcript& log);
    [[nodiscard]] Command plainCommandFrom(const QStringList& words) const;
    /// With what only running sees: a switched library, or a wheel's clean environment.
    [[nodiscard]] Command asRun(Command command) const;
    [[nodiscard]] std::vector<Entry> entriesFrom(const std::vector<RecipeCommand>& commands) const;
    [[nodiscard]] Variables runEnvironment() const;
    [[nodiscard]] std::vector<Entry> undeclaredEntries(const Command& start) const;
    [[nodiscard]] std::vector<Entry> ctestEntries(const std::stop_token& stop) const;
    void putOnTarget(std::vector<Entry>& entries, const TestHistory& history) const;
    void noteUnlistable(const std::vector<Entry>& entries) const;
    void useTestPreset(const CMakeProject& project, const std::stop_token& stop);
    void describeConfigure(const CMakeProject& project, const QStringList& tried,
                           const std::stop_token& stop) const;

    RevisionSettings m_settings;
    RunRequest m_request;
    EventSink m_report;
    std::unique_ptr<BuildDriver> m_driver; ///< Null under CMake, which the rest are for.
    std::optional<CMakeProject> m_project;
    TestPreset m_testPreset;
    Configured m_configured;
    BuildPlan m_plan;
};

} // namespace shakedown
