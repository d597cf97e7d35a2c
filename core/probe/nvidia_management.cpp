#include "nvidia_management.h"

#include <array>

namespace shakedown::probe {
namespace {

/// An empty Answer if the library, or a function of it, is not there.
template <typename Answer, typename Question>
Answer askNvml(const Question& question) {
    try {
        const Library nvml({"libnvidia-ml.so.1", "nvml.dll"}, "NVML is not installed");
        if (nvml.function(Nvml::init)() != 0) {
            return {};
        }
        Answer answer = question(nvml);
        nvml.function(Nvml::shutdown)();
        return answer;
    } catch (const std::runtime_error&) {
        return {};
    }
}

} // namespace

std::string driverRelease() {
    return askNvml<std::string>([](const Library& nvml) {
        std::array<char, Nvml::versionSize> text{};
        const int result = nvml.function(Nvml::driverVersion)(text.data(), Nvml::versionSize);
        return std::string(result == 0 ? text.data() : "");
    });
}

GpuState gpuState(const std::string& pci) {
    return askNvml<GpuState>([&pci](const Library& nvml) {
        GpuState state;
        void* device = nullptr;
        if (nvml.function(Nvml::device)(pci.c_str(), &device) != 0) {
            return state;
        }
        if (Nvml::Utilization use{}; nvml.function(Nvml::utilization)(device, &use) == 0) {
            state.busyPercent = use.gpu;
        }
        const auto reasonsOf =
            nvml.function(nvml.has(Nvml::clockReasons.name) ? Nvml::clockReasons
                                                            : Nvml::clockReasonsOfOldDrivers);
        if (unsigned long long reasons = 0; reasonsOf(device, &reasons) == 0) {
            state.shortOfPower = (reasons & (Nvml::powerCap | Nvml::powerBrake)) != 0;
            // A slowdown by the hardware is for heat unless its power brake is on too.
            state.hot =
                (reasons & (Nvml::softwareThermal | Nvml::hardwareThermal)) != 0 ||
                (reasons & (Nvml::hardwareSlowdown | Nvml::powerBrake)) == Nvml::hardwareSlowdown;
        }
        return state;
    });
}

} // namespace shakedown::probe
