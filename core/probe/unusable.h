// The failures to list an API's devices that are not the driver's fault. See obstacles.h.
#pragma once

#include <stdexcept>
#include <string>

namespace shakedown::probe {

enum class Symptom {
    None,
    NoLibrary,
    NoRegisteredDriver, ///< A loader is there, and has nothing to load.
    NoDevice,
    OtherSystem, ///< The API does not exist on this operating system.
    DriverError, ///< What any other exception means.
};

struct Unusable : std::runtime_error {
    Unusable(Symptom seen, const std::string& text) : std::runtime_error(text), symptom(seen) {}

    Symptom symptom;
};

} // namespace shakedown::probe
