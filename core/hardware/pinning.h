// Keeping programs to one device, or from all of them, by the variables that drivers read.
#pragma once

#include "model/target.h"

#include <stop_token>
#include <vector>

namespace shakedown {

/// `all` are the devices of its API in `environment`. OpenCL and Vulkan have no one variable for
/// this, so each that might do is tried, and kept if the probe then sees the device and less else.
Pin pinOf(const Target& target, const std::vector<Target>& all, const Variables& environment,
          const std::stop_token& stop);

/// The target's pin, or else what is known without asking a driver.
Pin pinFor(const Target& target);

/// The variables that hide every device of `api`. `emptyFolder` must outlast their use. Throws an
/// Error if the probe still sees one.
Variables hidingAll(Api api, const Variables& environment, const QString& emptyFolder,
                    const std::stop_token& stop);

} // namespace shakedown
