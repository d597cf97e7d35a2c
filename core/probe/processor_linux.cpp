#include "processor.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>

namespace shakedown::probe {
namespace {

/// Empty if there is no such line: most Arm boards have no model name.
std::string cpuInfo(std::string_view key) {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (const auto colon = line.find(": ");
            line.starts_with(key) && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return {};
}

} // namespace

DeviceInfo thisProcessor() {
    utsname system{};
    uname(&system);
    const std::string model = cpuInfo("model name");
    const std::string features = cpuInfo("Features"); // Arm's name for them.
    using Facts = decltype(DeviceInfo::facts);
    return {.name = model.empty() ? system.machine : model,
            .driver = std::string(system.sysname) + " " + system.release,
            .architecture = system.machine,
            .memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                      static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)),
            .facts = features.empty() ? Facts() : Facts{{instructionSetsFact, features}}};
}

} // namespace shakedown::probe
