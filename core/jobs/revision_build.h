// One revision on its way from checked out to built, and what can be run from it.
#pragma once

#include "building/cmake_project.h"
#include "jobs/revision_settings.h"
#include "perf/benchmark_programs.h"
#include "testing/entry.h"

namespace shakedown {

class RevisionBuild {
public:
    /// Throws an Error if the revision has neither a CMake project nor commands in its recipe.
    RevisionBuild(RevisionSettings settings, RunRequest request, EventSink report);

    /// Starts from `known` if given. Returns what it took to get tests, if it got any.
    std::optional<TestSetup> configure(const std::optional<TestSetup>& known,
                                       const Transcript& log);
    void build(const Transcript& log);

    [[nodiscard]] bool usesCMake() const { return m_project.has_value(); }
    [[nodiscard]] bool hasBuild() const {
        return usesCMake() || !m_settings.recipe.buildCommand.isEmpty();
    }

    [[nodiscard]] bool builtEverything() const { return m_plan.everything; }

    /// The entries that the request selects.
    [[nodiscard]] std::vector<Entry> tests(const std::stop_token& stop) const;
    [[nodiscard]] std::vector<Entry> smokeCommands() const;
    [[nodiscard]] std::vector<BenchmarkProgram> benchmarks() const;

    /// Seconds for a command that has no limit of its own.
    [[nodiscard]] double defaultTimeout() const;
    [[nodiscard]] const BuildSettings& settings() const { return m_settings.build; }
    [[nodiscard]] const CodeModel& model() const { return m_configured.model; }

private:
    [[nodiscard]] Command commandFrom(const QStringList& words) const;
    [[nodiscard]] std::vector<Entry> entriesFrom(const std::vector<RecipeCommand>& commands) const;
    [[nodiscard]] Variables runEnvironment() const;
    void buildByCommand(const Transcript& log) const;
    void describeConfigure(const CMakeProject& project, const QStringList& tried,
                           const std::stop_token& stop) const;

    RevisionSettings m_settings;
    RunRequest m_request;
    EventSink m_report;
    std::optional<CMakeProject> m_project;
    Configured m_configured;
    BuildPlan m_plan;
};

} // namespace shakedown
