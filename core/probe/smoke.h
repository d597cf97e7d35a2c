// The built-in checks of one device. They are the same on every API.
#pragma once

#include "compute_api.h"

namespace shakedown::probe {

struct Check {
    std::string name;
    bool passed = false;
    std::string detail;
    double seconds = 0;
};

/// Stops at the first check that fails.
std::vector<Check> runSmokeChecks(ComputeApi& api, std::size_t index);

} // namespace shakedown::probe
