// Guesses which of a project's CMake options builds its own benchmarks.
#pragma once

#include "building/build_settings.h"
#include "building/code_model.h"

namespace shakedown {

/// Each with the value that turns the benchmarks on, likeliest first. None is so already, is a
/// bundled library's, or only says where Google Benchmark comes from.
std::vector<BuildOption> benchmarkSwitchesIn(const CodeModel& model, const BuildSettings& settings);

} // namespace shakedown
