// Wine runs Direct3D 12 on a Vulkan device. Where it does not know that device, as with any
// software one, it gives the adapter the name, ids, driver and memory of some graphics card.
#pragma once

#include "compute_api.h"

namespace shakedown::probe {

/// What Wine's `adapter` really is. It is software unless no software device can be behind it.
DeviceInfo behindWine(const DeviceInfo& adapter, const std::vector<DeviceInfo>& vulkanDevices);

} // namespace shakedown::probe
