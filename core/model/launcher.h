// What a target's programs are started through: Wine, WSL, a container, a checker or any prefix.
#pragma once

#include "model/names.h"

namespace shakedown {

enum class LauncherKind { None, Wine, Wsl, Docker, Podman, ComputeSanitizer, Prefix };

constexpr auto namesOf(LauncherKind /*tag*/) {
    return std::array{"none", "wine", "wsl", "docker", "podman", "compute-sanitizer", "prefix"};
}

QString titleOf(LauncherKind kind);

struct Launcher {
    LauncherKind kind = LauncherKind::None;
    QString image;         ///< The container's image, or WSL's distribution.
    QStringList arguments; ///< For the launcher itself. Those of a prefix start with its program.
    QString program;       ///< Empty until it has been found on this machine.

    [[nodiscard]] bool isContainer() const {
        return kind == LauncherKind::Docker || kind == LauncherKind::Podman;
    }
    /// Its programs see other files and drivers than this machine's.
    [[nodiscard]] bool isolates() const { return isContainer() || kind == LauncherKind::Wsl; }

    bool operator==(const Launcher&) const = default;
};

/// `text` with each Windows path as WSL mounts it: `C:\a\b` is `/mnt/c/a/b`.
QString withLinuxPaths(const QString& text);

} // namespace shakedown
