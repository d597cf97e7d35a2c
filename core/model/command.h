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

    [[nodiscard]] Command withArguments(const QStringList& more) const;
    /// The same command with the outermost launcher, if there is one, as its program.
    [[nodiscard]] Command flattened() const;
    bool operator==(const Command&) const = default;
};

/// A line that runs the command when pasted into a POSIX shell or, on Windows, into PowerShell.
QString shellLine(const Command& command);

bool isVariableName(const QString& name);

/// `under` with every define of `over` added or replaced.
Variables overlaid(Variables under, const Variables& over);

} // namespace shakedown
