// The CPU as a device. Its driver is the operating system.
#pragma once

#include "compute_api.h"

namespace shakedown::probe {

DeviceInfo thisProcessor();

} // namespace shakedown::probe
