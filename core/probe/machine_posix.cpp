#include "identity.h"
#include "machine.h"

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <sstream>

namespace shakedown::probe {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

struct KnownDriver {
    std::string_view api;
    std::uint32_t vendorId;
    const char* library;
    const char* manifest;
    const char* mention; ///< What any manifest of this driver holds.
};

constexpr auto knownDrivers = std::to_array<KnownDriver>({
    {"opencl", nvidiaVendorId, "libnvidia-opencl.so.1", "nvidia.icd", "libnvidia-opencl"},
    {"opencl", amdVendorId, "libamdocl64.so", "amdocl64.icd", "libamdocl64"},
    {"opencl", intelVendorId, "intel-opencl/libigdrcl.so", "intel.icd", "libigdrcl"},
    {"opencl", 0, "libpocl.so.2", "pocl.icd", "libpocl"},
    {"vulkan", nvidiaVendorId, "libGLX_nvidia.so.0", "nvidia_icd.json", "_nvidia.so"},
    {"vulkan", amdVendorId, "libvulkan_radeon.so", "radeon_icd.json", "libvulkan_radeon"},
    {"vulkan", intelVendorId, "libvulkan_intel.so", "intel_icd.json", "libvulkan_intel.so"},
    {"vulkan", 0, "libvulkan_lvp.so", "lvp_icd.json", "libvulkan_lvp"},
});

fs::path under(const fs::path& root, const fs::path& path) {
    return root / path.relative_path();
}

/// The paths that match a shell pattern, sorted.
Texts matching(const fs::path& root, const std::string& pattern) {
    std::string prefix;
    const std::string folder = (root / "").string();
    for (const char letter : folder) {
        prefix += std::string_view("*?[\\").find(letter) == std::string_view::npos ? "" : "\\";
        prefix += letter;
    }
    glob_t matches{};
    Texts found;
    if (glob((prefix + fs::path(pattern).relative_path().string()).c_str(), 0, nullptr, &matches) ==
        0) {
        for (const char* match : std::span(matches.gl_pathv, matches.gl_pathc)) {
            found.emplace_back(match + folder.size() - 1);
        }
    }
    globfree(&matches);
    return found;
}

/// Empty for anything but a plain file, as reading a pipe could block.
std::string contentOf(const fs::path& file) {
    std::ostringstream text;
    if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
        text << std::ifstream(file).rdbuf();
    }
    return text.str();
}

/// The entries of a variable that lists paths.
Texts listedIn(const char* variable, const char* otherwise = "") {
    const char* value = std::getenv(variable);
    std::istringstream list(value != nullptr && *value != '\0' ? value : otherwise);
    Texts entries;
    for (std::string entry; std::getline(list, entry, ':');) {
        if (!entry.empty()) {
            entries.push_back(entry);
        }
    }
    return entries;
}

Gpu gpuBehind(const fs::path& root, const fs::path& renderNode) {
    const fs::path device = under(root, "/sys/class/drm") / renderNode.filename() / "device";
    Gpu gpu;
    std::istringstream(contentOf(device / "vendor")) >> std::hex >> gpu.vendorId;
    std::error_code ignored;
    gpu.pci = pciText(fs::read_symlink(device, ignored).filename().string());
    return gpu;
}

/// The files and folders in which the loader looks, by default or because a variable says so.
Texts manifestPlaces(const std::string& api) {
    Texts places;
    const auto add = [&](const Texts& entries, const char* suffix = "") {
        for (const std::string& entry : entries) {
            places.push_back(entry + suffix);
        }
    };
    if (api == "opencl") {
        add({"/etc/OpenCL/vendors"});
        add(listedIn("OCL_ICD_VENDORS"));
        add(listedIn("OPENCL_VENDOR_PATH"));
        return places;
    }
    add({"/etc/vulkan/icd.d"});
    add(listedIn("HOME"), "/.config/vulkan/icd.d");
    add(listedIn("HOME"), "/.local/share/vulkan/icd.d");
    add(listedIn("XDG_CONFIG_HOME"), "/vulkan/icd.d");
    add(listedIn("XDG_DATA_HOME"), "/vulkan/icd.d");
    add(listedIn("XDG_CONFIG_DIRS", "/etc/xdg"), "/vulkan/icd.d");
    add(listedIn("XDG_DATA_DIRS", "/usr/local/share:/usr/share"), "/vulkan/icd.d");
    add(listedIn("VK_DRIVER_FILES"));
    add(listedIn("VK_ICD_FILENAMES"));
    add(listedIn("VK_ADD_DRIVER_FILES"));
    return places;
}

std::string allManifests(const std::string& api, const fs::path& root) {
    std::string text;
    for (const std::string& place : manifestPlaces(api)) {
        text += contentOf(under(root, place));
        for (const std::string& file :
             matching(under(root, place), api == "opencl" ? "*.icd" : "*.json")) {
            text += contentOf(under(under(root, place), file));
        }
    }
    return text;
}

/// Empty if it is not installed.
std::string findLibrary(const fs::path& root, const std::string& name) {
    Texts folders = listedIn("LD_LIBRARY_PATH");
    folders.insert(folders.end(),
                   {"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64",
                    "/usr/lib", "/usr/local/lib", "/usr/local/nvidia/lib64", "/opt/rocm/lib",
                    "/opt/rocm/opencl/lib"});
    for (const std::string& folder : folders) {
        if (std::error_code ignored; fs::exists(under(root, folder) / name, ignored)) {
            return (fs::path(folder) / name).string();
        }
    }
    return {};
}

} // namespace

fs::path pathIn(const std::string& variable) {
    const char* value = std::getenv(variable.c_str());
    return value != nullptr ? value : "";
}

/// By device node and not by the PCI bus, which in a container shows the host's other cards too.
std::vector<Gpu> gpusIn(const fs::path& root) {
    std::vector<Gpu> gpus(matching(root, "/dev/nvidia[0-9]*").size(), Gpu{nvidiaVendorId});
    const bool nvidiaCounted = !gpus.empty();
    for (const std::string& node : matching(root, "/dev/dri/renderD*")) {
        if (const Gpu gpu = gpuBehind(root, node);
            gpu.vendorId != nvidiaVendorId || !nvidiaCounted) {
            gpus.push_back(gpu);
        }
    }
    return gpus;
}

std::vector<LockedNode> lockedNodes(const std::string& api, const fs::path& root) {
    std::vector<LockedNode> locked;
    const auto examine = [&](const std::string& node, const Gpu& gpu) {
        const fs::path file = under(root, node);
        struct stat status{};
        if (stat(file.c_str(), &status) == 0 &&
            faccessat(AT_FDCWD, file.c_str(), R_OK | W_OK, AT_EACCESS) != 0 &&
            (errno == EACCES || errno == EPERM)) {
            const group* owner = getgrgid(status.st_gid);
            locked.push_back(
                {.path = node,
                 .group = owner != nullptr ? owner->gr_name : std::to_string(status.st_gid),
                 .groupMayUse = status.st_gid != 0 && (status.st_mode & 060) == 060,
                 .gpu = gpu});
        }
    };
    if (api == "cuda" || api == "opencl" || api == "vulkan") {
        examine("/dev/nvidiactl", {nvidiaVendorId});
        for (const std::string& node : matching(root, "/dev/nvidia[0-9]*")) {
            examine(node, {nvidiaVendorId});
        }
    }
    if (api == "cuda" || api == "opencl") {
        examine("/dev/nvidia-uvm", {nvidiaVendorId});
    }
    if (api == "hip" || api == "opencl") {
        examine("/dev/kfd", {amdVendorId});
    }
    for (const std::string& node : matching(root, "/dev/dri/renderD*")) {
        const Gpu gpu = gpuBehind(root, node);
        if (api == "vulkan" || (api == "opencl" && gpu.vendorId != nvidiaVendorId) ||
            (api == "hip" && (gpu.vendorId == amdVendorId || gpu.vendorId == 0))) {
            examine(node, gpu);
        }
    }
    return locked;
}

std::vector<InstalledDriver> installedDrivers(const std::string& api, const fs::path& root) {
    std::vector<InstalledDriver> found;
    for (const KnownDriver& known : knownDrivers) {
        const std::string library = known.api == api ? findLibrary(root, known.library) : "";
        if (library.empty()) {
            continue;
        }
        const std::string create = "Create " + manifestPlaces(api).front() + "/" + known.manifest;
        found.push_back(
            {.vendorId = known.vendorId,
             .library = library,
             .registered = allManifests(api, root).find(known.mention) != std::string::npos,
             .howToRegister =
                 api == "opencl"
                     ? create + " with the one line " + library + ", or reinstall the driver."
                     : create +
                           R"( holding {"file_format_version": "1.0.0", "ICD": {"library_path": ")" +
                           library + R"(", "api_version": "1.2.0"}}, or reinstall the driver.)"});
    }
    return found;
}

} // namespace shakedown::probe
