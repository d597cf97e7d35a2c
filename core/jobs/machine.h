// This machine as a whole: its devices, and what their checks showed.
#pragma once

#include "hardware/devices.h"
#include "recipe/recipe.h"
#include "reports/machine_report.h"

namespace shakedown {

/// Without toolchains, saved targets or checks.
MachineReport machineReportOf(const std::vector<ApiDevices>& apis);

/// Adds the toolchains, and each device's latest checks from the store.
void completeReport(MachineReport& machine, const std::stop_token& stop);

/// The targets of `recipe` that have a name of their own, and can exist on this system with these
/// devices.
QMap<QString, TargetChoice> savedTargets(const Recipe& recipe, const std::vector<Target>& devices);

/// Finds a device, runs its built-in checks, and keeps them.
std::pair<Target, std::vector<SmokeCheck>> checkDeviceNow(const QString& idOrApi,
                                                          const std::stop_token& stop);

} // namespace shakedown
