// What else the machine is doing, as far as that disturbs a measurement.
#pragma once

#include <QString>

namespace shakedown {

/// The time of all cores together since the machine started, in a unit of the system's.
struct CoreTimes {
    double busy = 0;
    double all = 0; ///< 0 if the system does not tell.
};

CoreTimes coreTimes();

/// On Linux, `supplies` is where the kernel lists them.
bool isOnBattery(const QString& supplies = "/sys/class/power_supply");

} // namespace shakedown
