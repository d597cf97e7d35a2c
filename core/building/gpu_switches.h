// Finds the project's own option for a GPU API, such as WITH_CUDA, and checks it by configuring.
#pragma once

#include "building/cmake_project.h"
#include "model/target.h"

namespace shakedown {

struct GpuSwitches {
    Variables chosen;               ///< Empty if one is on already, or none configures.
    QMap<QString, QString> refused; ///< Why the project does not configure with each of these.
};

/// Whether the name is that of a switch for the whole API, and not for one of its details.
bool isSwitchFor(Api api, const QString& option);

/// Configures in a folder of its own, so that the build's is not emptied. Does nothing if the
/// user's defines already speak of the API.
GpuSwitches findGpuSwitches(BuildSettings settings, Api api, const Transcript& log);

} // namespace shakedown
