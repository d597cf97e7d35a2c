// Says why an API lists no device, or lacks a GPU that the machine has.
#pragma once

#include "compute_api.h"
#include "unusable.h"

#include <filesystem>
#include <optional>

namespace shakedown::probe {

/// What came of asking an API for its devices.
struct Listing {
    std::string api;
    std::vector<DeviceInfo> devices;
    Symptom symptom = Symptom::None;
    std::string failure; ///< With the driver's own text.
};

struct Obstacle {
    /// no-driver, no-permission, hidden, unregistered, no-device or driver-failed.
    std::string cause;
    std::string error;
    std::string remedy;
};

/// Never empty for a listing with no device. Reads the environment, and the files under `root`.
std::optional<Obstacle> findObstacle(const Listing& listing,
                                     const std::filesystem::path& root = "/");

} // namespace shakedown::probe
