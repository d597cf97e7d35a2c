// The built-in checks of one device. They are the same on every API.
#pragma once

#include "checks.h"

#include <functional>

namespace shakedown::probe {

struct Check {
    std::string name;
    bool passed = false;
    bool unfinished = false;
    Finding finding;
    double seconds = 0;
};

enum class Suite {
    Smoke,
    Touch, ///< One small kernel: the least work that a tracing hook must see.
};

struct Subject {
    std::unique_ptr<ComputeApi> (*load)() = nullptr;
    std::size_t index = 0;
    bool isHost = false;
};

/// Stops at the first check that fails, and returns whether all passed. Reports before each check
/// and at the end, so the last report names the check in which a driver hung or crashed.
bool runChecks(Suite suite, const Subject& subject,
               const std::function<void(const std::vector<Check>&)>& report);

} // namespace shakedown::probe
