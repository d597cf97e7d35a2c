// What builds a project.
#pragma once

#include "model/names.h"

namespace shakedown {

enum class BuildSystem { Detect, CMake, Meson, Cargo, Bazel, Python, Make, Command };

constexpr auto namesOf(BuildSystem /*tag*/) {
    return std::array{"detect", "cmake", "meson", "cargo", "bazel", "python", "make", "command"};
}

} // namespace shakedown
