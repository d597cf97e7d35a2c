// A project's own vcpkg.json or conanfile.
#pragma once

#include "process/transcript.h"

namespace shakedown {

/// Each returns `project.environment` with what makes CMake use the manager's packages, unless a
/// preset or a define names a toolchain file of its own. Each throws an Error if it cannot.

/// vcpkg installs while CMake configures.
Variables withVcpkg(const Variables& environment);

/// `project` has the folder of the conanfile. What Conan writes goes to `folder`.
Variables afterConanInstall(const Command& project, const QString& folder, const QString& buildType,
                            const Transcript& log);

} // namespace shakedown
