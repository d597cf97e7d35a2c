// The CPU as a device. Its driver is the operating system.
#pragma once

#include "compute_api.h"

namespace shakedown::probe {

constexpr const char* instructionSetsFact = "Instruction sets";

/// As the system tells it. On x86-64, x86_level.h knows more.
DeviceInfo thisProcessor();

} // namespace shakedown::probe
