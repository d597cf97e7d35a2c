#include "processor.h"

#include <sys/utsname.h>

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

} // namespace

DeviceInfo thisProcessor() {
    utsname system{};
    uname(&system);
    const std::string model = modelName();
    return {.name = model.empty() ? system.machine : model,
            .driver = std::string(system.sysname) + " " + system.release};
}

} // namespace shakedown::probe
