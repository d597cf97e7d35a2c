// The drivers, for makeDriver().
#pragma once

#include "building/build_driver.h"

namespace shakedown {

std::unique_ptr<BuildDriver> bazelDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> cargoDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> makeToolDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> mesonDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> pythonDriver(const BuildSettings& settings, const EventSink& report);

} // namespace shakedown
