// What the system shows of GPUs and their drivers, without loading any. Files are looked for under
// `root`, and named as if it were "/". Windows has its registry in place of both.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace shakedown::probe {

struct Gpu {
    std::uint32_t vendorId = 0; ///< Zero if unknown.
    std::string pci;            ///< Empty if unknown.
};

/// A device node that this process may not read and write.
struct LockedNode {
    std::string path;
    std::string group;
    bool groupMayUse = false;
    Gpu gpu;
};

/// A driver for OpenCL's or Vulkan's loader.
struct InstalledDriver {
    std::uint32_t vendorId = 0; ///< Zero for one that runs on the CPU.
    std::string library;
    bool registered = false;
    std::string howToRegister; ///< A sentence.
};

/// Empty if the variable is not set.
std::filesystem::path pathIn(const std::string& variable);

std::vector<Gpu> gpusIn(const std::filesystem::path& root);

/// Only those through which `api` reaches a GPU.
std::vector<LockedNode> lockedNodes(const std::string& api, const std::filesystem::path& root);

/// Only the vendors' drivers that are known by name.
std::vector<InstalledDriver> installedDrivers(const std::string& api,
                                              const std::filesystem::path& root);

} // namespace shakedown::probe
