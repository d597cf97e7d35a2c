// What a project needs of the machine, and what the doctor found of it.
#pragma once

#include "model/condition.h"
#include "model/status.h"

namespace shakedown {

enum class NeedKind { Tool, Compiler, Sdk, Header, Msys2, Python, Setting, Disk, Memory };

/// Each is the key that names one in a recipe.
constexpr auto namesOf(NeedKind /*tag*/) {
    return std::array{"tool",   "compiler", "sdk",     "header",   "msys2",
                      "python", "setting",  "disk_gb", "memory_gb"};
}

/// What a requirement of this kind can be called. Empty if any name will do.
QStringList knownNames(NeedKind kind);

enum class Installer { Apt, Pacman, Winget, Conda, Rustup };

constexpr auto namesOf(Installer /*tag*/) {
    return std::array{"apt", "pacman", "winget", "conda", "rustup"};
}

struct Requirement {
    NeedKind kind = NeedKind::Tool;
    QString name;
    QString version; ///< A VersionRange.
    double gigabytes = 0;
    Condition when;
    bool optional = false;
    QMap<Installer, QString> packages; ///< Separated by spaces. They replace Shakedown's own.
    QString instructions;
    QString origin;      ///< What it was inferred from. Empty if the recipe names it.
    QString neededBy;    ///< A dependency's choice, if it is not the project's own.
    bool builds = false; ///< It is the program of the build system in use.

    bool operator==(const Requirement&) const = default;
};

/// One way to close a gap. Nothing of it runs until the user has seen and accepted the commands.
struct Install {
    Installer installer = Installer::Apt;
    QList<Command> commands;
    QString folder; ///< Shakedown's own, if it changes nothing outside that.

    bool operator==(const Install&) const = default;
};

struct ToolCopy {
    QString folder;
    QString version;
};

struct RequirementCheck {
    QString name;
    Status status = Status::Failed; ///< Skipped if it is optional, or cannot be told yet.
    bool blocks = false;            ///< No run starts without it.
    QString needed;
    QString found;
    QString place;
    QString origin;
    QString instructions;
    QList<Install> installs; ///< The one that changes least comes first.
    QString folderKey;       ///< Its key under `tools`, if a folder can supply it.
    QList<ToolCopy> copies;  ///< All that would do.
    QString pythonPackage;   ///< What to add to the Python environment, if that would help.

    /// "4.2.3 in /usr/bin; needs 0.26.1".
    [[nodiscard]] QString detail() const;
};

} // namespace shakedown
