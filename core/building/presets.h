// A project's CMake configure presets, as CMake itself reads them.
#pragma once

#include "model/command.h"

#include <stop_token>

namespace shakedown {

/// Those that `tool`, cmake or ctest in the source folder, can use on this machine.
QStringList listedPresets(const Command& tool, const std::stop_token& stop);

/// Those usable on this machine, the likeliest to give an ordinary build with tests first.
/// `cmake` is the command without arguments, in the source folder.
QStringList rankedPresets(const Command& cmake, const std::stop_token& stop);

/// The variables that a preset sets. Building and testing inherit them.
Variables presetEnvironment(const Command& cmake, const QString& preset,
                            const std::stop_token& stop);

Variables presetDefines(const Command& cmake, const QString& preset, const std::stop_token& stop);

} // namespace shakedown
