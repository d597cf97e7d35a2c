// What NVIDIA's management library tells, and the parts of nvml.h that it takes.
#pragma once

#include "library.h"

#include <optional>
#include <string>

namespace shakedown::probe {

struct Nvml {
    struct Utilization {
        unsigned gpu;
        unsigned memory;
    };

    static constexpr unsigned versionSize = 80;
    /// Reasons for a low clock. Others, such as being idle, disturb nothing.
    static constexpr unsigned long long powerCap = 0x4;
    static constexpr unsigned long long hardwareSlowdown = 0x8;
    static constexpr unsigned long long softwareThermal = 0x20;
    static constexpr unsigned long long hardwareThermal = 0x40;
    static constexpr unsigned long long powerBrake = 0x80;

    static constexpr Symbol<int()> init{"nvmlInit_v2"};
    static constexpr Symbol<int(char*, unsigned)> driverVersion{"nvmlSystemGetDriverVersion"};
    static constexpr Symbol<int(const char*, void**)> device{"nvmlDeviceGetHandleByPciBusId_v2"};
    static constexpr Symbol<int(void*, Utilization*)> utilization{"nvmlDeviceGetUtilizationRates"};
    static constexpr Symbol<int(void*, unsigned long long*)> clockReasons{
        "nvmlDeviceGetCurrentClocksEventReasons"};
    static constexpr Symbol<int(void*, unsigned long long*)> clockReasonsOfOldDrivers{
        "nvmlDeviceGetCurrentClocksThrottleReasons"};
    static constexpr Symbol<int()> shutdown{"nvmlShutdown"};
};

/// "580.178.04", which CUDA itself does not tell. Empty without NVML, as in some containers.
std::string driverRelease();

struct GpuState {
    std::optional<unsigned> busyPercent; ///< Of the last second or less.
    bool hot = false;                    ///< Its clock is held down for this reason, or the next.
    bool shortOfPower = false;
};

/// Of the card at this PCI address. What NVML does not tell stays unset.
GpuState gpuState(const std::string& pci);

} // namespace shakedown::probe
