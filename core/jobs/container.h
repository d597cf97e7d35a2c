// One container for many commands, so that each finds what the earlier ones installed.
#pragma once

#include "model/launcher.h"
#include "process/transcript.h"

namespace shakedown {

/// Starts the image of `engine` and leaves it idle. Returns what runs a program in it. The caller's
/// LauncherSession removes it. Throws an Error if it does not start.
Launcher startIdleContainer(Launcher engine, const Transcript& log);

} // namespace shakedown
