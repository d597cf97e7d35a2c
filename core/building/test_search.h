// Configures a project so that it has tests: most projects leave them off by default.
#pragma once

#include "building/cmake_project.h"

namespace shakedown {

struct TestSearch {
    Configured configured; ///< The state that the build folder is left in.
    QStringList tried;     ///< What gave no tests, and why.
};

/// Stands for all that a search depends on. An answer to another question must not be reused, or a
/// commit's tests would depend on what was run before it.
QString searchQuestion(const BuildSettings& settings);

/// Tries `remembered`, then presets, then a plain configure, then the options that look like test
/// switches, until one gives tests. If none does, ends on the plain configure.
TestSearch configureWithTests(const CMakeProject& project,
                              const std::optional<TestSetup>& remembered, const Transcript& log);

} // namespace shakedown
