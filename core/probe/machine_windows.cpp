#include "identity.h"
#include "machine.h"

#include <windows.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

namespace shakedown::probe {
namespace {

namespace fs = std::filesystem;

struct KnownDriver {
    std::string_view api;
    std::uint32_t vendorId;
    const char* file; ///< What is registered: OpenCL's library, or Vulkan's manifest.
};

constexpr auto knownDrivers = std::to_array<KnownDriver>({
    {"opencl", nvidiaVendorId, "nvopencl64.dll"},
    {"opencl", amdVendorId, "amdocl64.dll"},
    {"opencl", intelVendorId, "igdrcl64.dll"},
    {"vulkan", nvidiaVendorId, "nv-vk64.json"},
    {"vulkan", amdVendorId, "amd-vulkan64.json"},
    {"vulkan", intelVendorId, "igvk64.json"},
});

// Device classes. A driver registers under its display adapter or one of its software components.
constexpr const char* displayAdapters = "{4d36e968-e325-11ce-bfc1-08002be10318}";
constexpr const char* softwareComponents = "{5c4c3332-344d-483c-8739-259e934c9cc8}";

std::string lowered(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return text;
}

/// The first, of a list.
std::string textAt(const std::string& key, const char* name) {
    std::array<char, 4096> text{};
    auto size = static_cast<DWORD>(text.size());
    const auto result =
        RegGetValueA(HKEY_LOCAL_MACHINE, key.c_str(), name, RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                     nullptr, text.data(), &size);
    return result == ERROR_SUCCESS ? text.data() : "";
}

enum class Part { Subkeys, Values };

std::vector<std::string> namesIn(const std::string& path, Part part) {
    std::vector<std::string> names;
    HKEY key = nullptr;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, path.c_str(), 0, KEY_READ, &key) != ERROR_SUCCESS) {
        return names;
    }
    const auto next = [&](DWORD index, char* name, DWORD size) {
        return part == Part::Subkeys
                   ? RegEnumKeyA(key, index, name, size)
                   : RegEnumValueA(key, index, name, &size, nullptr, nullptr, nullptr, nullptr);
    };
    constexpr DWORD longest = 1024;
    std::array<char, longest> name{};
    for (DWORD index = 0; next(index, name.data(), longest) == ERROR_SUCCESS; ++index) {
        names.emplace_back(name.data());
    }
    RegCloseKey(key);
    return names;
}

std::vector<std::string> keysOf(const std::string& deviceClass) {
    const std::string parent = R"(SYSTEM\CurrentControlSet\Control\Class\)" + deviceClass;
    std::vector<std::string> keys = namesIn(parent, Part::Subkeys);
    for (std::string& key : keys) {
        key.insert(0, parent + '\\');
    }
    return keys;
}

/// Beside a display driver, or in System32 as older drivers have it. Empty if it is not installed.
std::string findFile(const char* name) {
    std::array<char, MAX_PATH> system{};
    GetSystemDirectoryA(system.data(), MAX_PATH);
    std::vector<fs::path> folders{system.data()};
    for (const std::string& adapter : keysOf(displayAdapters)) {
        folders.push_back(fs::path(textAt(adapter, "UserModeDriverName")).parent_path());
    }
    for (const fs::path& folder : folders) {
        if (std::error_code ignored; folder.is_absolute() && fs::exists(folder / name, ignored)) {
            return (folder / name).string();
        }
    }
    return {};
}

bool isRegistered(const KnownDriver& driver, const std::string& loaderKey) {
    std::vector<std::string> entries = namesIn(loaderKey, Part::Values);
    for (const char* deviceClass : {displayAdapters, softwareComponents}) {
        for (const std::string& key : keysOf(deviceClass)) {
            entries.push_back(
                textAt(key, driver.api == "opencl" ? "OpenCLDriverName" : "VulkanDriverName"));
        }
    }
    return std::ranges::any_of(
        entries, [&](const std::string& entry) { return lowered(entry).ends_with(driver.file); });
}

} // namespace

/// Wide, because the C library's narrow environment need not be in the encoding of paths.
fs::path pathIn(const std::string& variable) {
    const wchar_t* value = _wgetenv(std::wstring(variable.begin(), variable.end()).c_str());
    return value != nullptr ? value : L"";
}

/// One for each vendor at most, because a card that was moved or replaced leaves its key behind.
std::vector<Gpu> gpusIn(const fs::path& /*root*/) {
    std::vector<Gpu> gpus;
    for (const std::string& adapter : keysOf(displayAdapters)) {
        constexpr std::string_view prefix = R"(pci\ven_)";
        const std::string id = lowered(textAt(adapter, "MatchingDeviceId"));
        Gpu gpu;
        if (id.starts_with(prefix) &&
            std::istringstream(id.substr(prefix.size(), 4)) >> std::hex >> gpu.vendorId &&
            std::ranges::count(gpus, gpu.vendorId, &Gpu::vendorId) == 0) {
            gpus.push_back(gpu);
        }
    }
    return gpus;
}

/// Windows has no device nodes.
std::vector<LockedNode> lockedNodes(const std::string& /*api*/, const fs::path& /*root*/) {
    return {};
}

std::vector<InstalledDriver> installedDrivers(const std::string& api, const fs::path& /*root*/) {
    const std::string key = api == "opencl" ? R"(SOFTWARE\Khronos\OpenCL\Vendors)"
                                            : R"(SOFTWARE\Khronos\Vulkan\Drivers)";
    std::vector<InstalledDriver> found;
    for (const KnownDriver& known : knownDrivers) {
        if (const std::string file = known.api == api ? findFile(known.file) : ""; !file.empty()) {
            found.push_back({.vendorId = known.vendorId,
                             .library = file,
                             .registered = isRegistered(known, key),
                             .howToRegister = "Reinstall the driver, or add a DWORD of 0 named " +
                                              file + R"( to HKEY_LOCAL_MACHINE\)" + key + "."});
        }
    }
    return found;
}

} // namespace shakedown::probe
