// Compilers that work only in an environment of their own, as on Windows: finding them, and making
// that environment so that no developer prompt is needed.
#pragma once

#include "model/command.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace shakedown {

struct Toolchain {
    QString id; ///< `msvc-17`, `clang-cl`, `msys2-ucrt64`, `mingw`.
    QString title;
    QString setupScript;     ///< Visual Studio's vcvars64.bat, if it needs that.
    QStringList folders;     ///< Lead the PATH.
    QStringList lastFolders; ///< End it, as their `find` and `sort` must not hide those of Windows.
    Variables defaults;      ///< CC and CXX among them. The user's own values win.
};

/// Asks for no toolchain: the compiler is whatever the environment already gives.
constexpr const char* noToolchain = "none";

/// The preferred one first. None outside Windows, where compilers need no setting up.
std::vector<Toolchain> findToolchains(const Variables& environment, const std::stop_token& stop);

/// The one with this id, or the first of a family such as `msvc`. An empty `wanted` takes the
/// preferred one, unless the environment has chosen a compiler. Throws an Error if it is absent.
std::optional<Toolchain> chooseToolchain(const QString& wanted, const Variables& environment,
                                         const std::stop_token& stop);

/// `environment` with all that the toolchain adds. Throws an Error if its set-up fails.
Variables withToolchain(const Toolchain& toolchain, const Variables& environment,
                        const std::stop_token& stop);

} // namespace shakedown
