// Configuring and building one CMake project in one build folder.
#pragma once

#include "building/build_plan.h"
#include "building/build_settings.h"
#include "model/event.h"
#include "process/transcript.h"

namespace shakedown {

/// The result of one run of CMake.
struct Configured {
    TestSetup setup;
    std::optional<Diagnosis> failure; ///< If set, only `messages` has content.
    std::vector<BuildMessage> messages;
    Command cmake; ///< Without arguments, in the build folder, with the preset's environment.
    Variables presetEnvironment;
    CodeModel model;
    std::vector<DeclaredTest> tests;
    bool testsKnown = true; ///< False if they cannot be listed until they are built.
    bool reused = false;
    QString output; ///< What CMake printed when it last ran here.

    [[nodiscard]] bool mayHaveTests() const { return !failure && (!tests.empty() || !testsKnown); }
};

class CMakeProject {
public:
    /// Throws if CMake is not installed.
    CMakeProject(BuildSettings settings, EventSink report);

    /// The user's own preset and defines win over `setup`.
    [[nodiscard]] Configured configure(const TestSetup& setup, const Transcript& log) const;

    /// Of a multi-config generator's configurations, takes this one to build and test.
    void useConfiguration(Configured& configured, const QString& name,
                          const std::stop_token& stop) const;

    /// Throws an Error if the build fails.
    [[nodiscard]] BuildPlan build(const Configured& configured, const BuildNeeds& needs,
                                  const Transcript& log) const;

    [[nodiscard]] QStringList presets(const std::stop_token& stop) const;

    /// The versions of the tools that `configured` uses.
    [[nodiscard]] std::vector<Fact> tools(const Configured& configured,
                                          const std::stop_token& stop) const;

    [[nodiscard]] const BuildSettings& settings() const { return m_settings; }

private:
    [[nodiscard]] Command configureCommand(const TestSetup& setup,
                                           const std::stop_token& stop) const;

    BuildSettings m_settings;
    EventSink m_report;
    Command m_cmake;
};

} // namespace shakedown
