// A project's CMake test presets. They are read here because CTest applies one only to the build
// folder that the preset names.
#pragma once

#include "building/cmake_project.h"
#include "model/test_preset.h"

namespace shakedown {

/// The configure preset that this test preset is for. Empty if there is no such test preset.
QString configurePresetFor(const QString& testPreset, const QString& source);

/// The preset called `wanted`. If that is empty, the one with the name of the configure preset, or
/// the only one for it, or else none. Throws an Error if it cannot be used.
TestPreset chooseTestPreset(const QString& wanted, const Configured& configured,
                            const QString& source, const std::stop_token& stop);

} // namespace shakedown
