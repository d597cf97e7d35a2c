#include "compute_api.h"

#include <sys/utsname.h>

#include <algorithm>
#include <fstream>

namespace shakedown::probe {
namespace {

/// Empty on processors whose /proc/cpuinfo has no such line, as on most Arm boards.
std::string modelName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (const auto colon = line.find(": ");
            line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return {};
}

class Cpu final : public ComputeApi {
public:
    std::vector<DeviceInfo> devices() override {
        utsname system{};
        uname(&system);
        const std::string model = modelName();
        return {{.name = model.empty() ? system.machine : model,
                 .driver = std::string(system.sysname) + " " + system.release}};
    }

    void open(std::size_t /*index*/) override {} // This process already runs on it.

    void saxpy(float a, const Floats& x, Floats& y) override {
        std::ranges::transform(x, y, y.begin(), [a](float xi, float yi) { return a * xi + yi; });
    }
};

} // namespace

std::unique_ptr<ComputeApi> loadCpu() {
    return std::make_unique<Cpu>();
}

} // namespace shakedown::probe
