// Finds ROCm's libraries, and compiles with them. Neither needs a device.
#pragma once

#include "library.h"

namespace shakedown::probe {

/// The newest major version on the library path or under ROCM_PATH or HIP_PATH. With neither
/// variable set, /opt/rocm takes their place.
Library loadHipRuntime();

/// A code object for a target such as "gfx90a:xnack-", from the hiprtc that goes with `runtime`.
std::string compileHip(const Library& runtime, const char* source, const std::string& target);

} // namespace shakedown::probe
