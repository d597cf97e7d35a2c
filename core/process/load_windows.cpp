#include "process/load.h"

#include <windows.h>

namespace shakedown {

CoreTimes coreTimes() {
    FILETIME idle{};
    FILETIME kernel{}; // It includes the idle time.
    FILETIME user{};
    GetSystemTimes(&idle, &kernel, &user);
    const auto ticks = [](const FILETIME& time) {
        return static_cast<double>(quint64(time.dwHighDateTime) << 32 | time.dwLowDateTime);
    };
    return {ticks(kernel) + ticks(user) - ticks(idle), ticks(kernel) + ticks(user)};
}

bool isOnBattery(const QString& /*supplies*/) {
    SYSTEM_POWER_STATUS status{};
    return GetSystemPowerStatus(&status) != 0 && status.ACLineStatus == 0;
}

} // namespace shakedown
