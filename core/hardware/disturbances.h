// What would disturb a measurement now: other programs, a battery, a busy or throttled GPU.
#pragma once

#include "model/diagnosis.h"
#include "model/target.h"

#include <stop_token>
#include <vector>

namespace shakedown {

struct Conditions {
    double busyShare = 0; ///< Of all cores.
    int cores = 1;
    bool onBattery = false;
    int gpuBusyPercent = 0; ///< Known for NVIDIA cards only, as are the next two.
    bool gpuHot = false;
    bool gpuShortOfPower = false;
};

/// Watches for a moment, in which nothing of Shakedown's may run. `environment` is the drivers'.
Conditions conditionsFor(const Target& target, const Variables& environment,
                         const std::stop_token& stop);

std::vector<Diagnosis> warningsAbout(const Conditions& conditions);

} // namespace shakedown
