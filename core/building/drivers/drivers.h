// The drivers, for makeDriver().
#pragma once

#include "building/build_driver.h"
#include "building/code_model.h"

namespace shakedown {

std::unique_ptr<BuildDriver> bazelDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> cargoDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> makeToolDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> mesonDriver(const BuildSettings& settings, const EventSink& report);
std::unique_ptr<BuildDriver> pythonDriver(const BuildSettings& settings, const EventSink& report);

/// One for each language. Empty unless Meson has configured the build folder.
std::vector<Compiler> mesonCompilers(const BuildSettings& settings);

} // namespace shakedown
