// What an API might answer, and the obstacle that is found for it, as text.
#pragma once

#include "probe/identity.h"
#include "probe/obstacles.h"

#include <QString>

namespace shakedown::probe {

inline const DeviceInfo softwareDevice{.software = true};
inline const DeviceInfo nvidiaCard{.vendorId = nvidiaVendorId};

/// "cause: error remedy", or "none".
inline QString obstacleText(const Listing& listing, const std::filesystem::path& root = "/") {
    const std::optional<Obstacle> found = findObstacle(listing, root);
    return QString::fromStdString(found ? found->cause + ": " + found->error + " " + found->remedy
                                        : "none");
}

} // namespace shakedown::probe
