// Finds the project's own program behind `cmake -P`, `cmake -E env`, `env` or a script.
#pragma once

#include "model/command.h"

namespace shakedown {

struct WrappedProgram {
    /// With the arguments, variables and folder that the wrapper gives it, as far as they show.
    Command command;
    bool wrapped = false;
    bool exact = true; ///< False if the wrapper may change the search path, or fail before it.
};

/// `roots` hold what the project built. Just the command if no such program is behind it.
WrappedProgram programBehind(const Command& command, const QStringList& roots);

/// The programs under `roots` that `text` names, the last first.
QStringList programsNamedIn(const QString& text, const QString& folder, const QStringList& roots);

} // namespace shakedown
