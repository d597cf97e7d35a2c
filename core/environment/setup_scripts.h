// Scripts that are run for the variables that they set: vcvars, conda's hooks, a project's own.
#pragma once

#include "process/programs.h"

namespace shakedown {

struct ScriptEffect {
    Variables changes;
    std::optional<Captured> failure;
};

/// Sources a shell script or, on Windows, calls a batch file: `script.program`.
ScriptEffect effectOf(const Command& script, const std::stop_token& stop);

/// `environment` with what the script sets. Throws an Error if that fails.
Variables afterScript(const QString& script, const QString& directory, const Variables& environment,
                      const std::stop_token& stop);

/// Whether its suffix is that of this system's shell.
bool isScriptForThisSystem(const QString& path);

} // namespace shakedown
