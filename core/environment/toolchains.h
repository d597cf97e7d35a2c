// This machine's compilers: finding them, and making the environment that chooses one, so that
// Windows needs no developer prompt.
#pragma once

#include "model/command.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace shakedown {

struct Toolchain {
    QString id; ///< `msvc-17`, `clang-cl`, `msys2-ucrt64`, `mingw`; `gcc`, `clang-19`.
    QString title;
    QString setupScript;     ///< Visual Studio's vcvars64.bat, if it needs that.
    QStringList folders;     ///< Lead the PATH.
    QStringList lastFolders; ///< End it, as their `find` and `sort` must not hide those of Windows.
    Variables defaults;      ///< CC and CXX among them. The user's own values win.
    Variables crossDefines;  ///< What CMake needs if it compiles for another system.
    QStringList runtimeFolders; ///< Hold the DLLs that its programs need there.
    QString version;            ///< Visual Studio's.
    QString windowsSdk;         ///< The one to ask `setupScript` for; empty for its latest.

    [[nodiscard]] bool takesMicrosoftFlags() const {
        return id.startsWith("msvc") || id.startsWith("clang-cl");
    }
};

/// Whether an id names a compiler that exists only on Windows.
bool isWindowsToolchain(const QString& id);

/// GCC, Clang, and MinGW for building Windows programs, as found on the PATH.
std::vector<Toolchain> linuxToolchains(const Variables& environment, const std::stop_token& stop);

/// The folders that MSYS2 is installed in, the one of MSYS2_ROOT first.
QStringList msys2Installations(const Variables& environment);

/// Asks for no toolchain: the compiler is whatever the environment already gives.
constexpr const char* noToolchain = "none";

/// The preferred one first.
std::vector<Toolchain> findToolchains(const Variables& environment, const std::stop_token& stop);

/// The one with this id, or the first of a family such as `msvc`. On Windows an empty `wanted`
/// takes the preferred one, unless the environment has chosen a compiler. Throws an Error if it is
/// absent.
std::optional<Toolchain> chooseToolchain(const QString& wanted, const Variables& environment,
                                         const std::stop_token& stop);

/// `environment` with all that the toolchain adds. Throws an Error if its set-up fails.
Variables withToolchain(const Toolchain& toolchain, const Variables& environment,
                        const std::stop_token& stop);

} // namespace shakedown
