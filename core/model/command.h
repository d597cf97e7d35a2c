// One program invocation. The same value is run, shown and copied, so what the user sees is what
// ran.
#pragma once

#include "model/launcher.h"

#include <QMap>
#include <QStringList>

namespace shakedown {

/// Names and values: CMake defines or environment variables.
using Variables = QMap<QString, QString>;

struct Command {
    QString program;
    QStringList arguments;
    QString directory;
    Variables environment; ///< Set on top of Shakedown's own environment.
    QStringList unset;     ///< Removed from it.
    QStringList launcher;  ///< An emulator and its arguments, which come before the program.
    Launcher wrapper;      ///< The target's, around all of that.
    bool sameCore = false; ///< It is timed, so it starts on the same core each time.
    bool signsIn =
        false; ///< It is git, whose credential helper sees the GitHub tokens of the environment.

    [[nodiscard]] Command withArguments(const QStringList& more) const;
    /// The same command with the outermost launcher, if there is one, as its program.
    [[nodiscard]] Command flattened() const;
    bool operator==(const Command&) const = default;
};

enum class Shell { Bash, PowerShell, Cmd };

/// A line that runs the command when pasted into `shell`. Empty if cmd.exe cannot take it, as it
/// has no way to write a line break.
QString shellLine(const Command& command, Shell shell);

/// For a POSIX shell or, on Windows, for PowerShell.
QString shellLine(const Command& command);

/// As one word of a POSIX shell.
QString quotedForSh(QString word);

bool isVariableName(const QString& name);

/// `under` with every define of `over` added or replaced.
Variables overlaid(Variables under, const Variables& over);

} // namespace shakedown
