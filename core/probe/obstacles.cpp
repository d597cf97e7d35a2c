#include "obstacles.h"

#include "identity.h"
#include "machine.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace shakedown::probe {
namespace {

struct Advice {
    std::string_view api;
    const char* title;
    const char* install;
};

constexpr auto advice = std::to_array<Advice>({
    {"cuda", "CUDA", "NVIDIA's driver"},
    {"hip", "HIP", "ROCm or AMD's HIP SDK (set ROCM_PATH if it is in an unusual place)"},
    {"opencl", "OpenCL", "an OpenCL loader and your GPU's OpenCL driver"},
    {"vulkan", "Vulkan", "the Vulkan loader and your GPU's Vulkan driver"},
    {"d3d12", "Direct3D 12", "a display driver that supports Direct3D 12"},
});

struct HidingVariable {
    std::string_view api;
    const char* name;
    std::uint32_t vendorId =
        0; ///< Whose cards it selects. Zero if it tells the loader what to use.
    bool actsWhenEmpty = true;
};

constexpr auto hidingVariables = std::to_array<HidingVariable>({
    {"cuda", "CUDA_VISIBLE_DEVICES", nvidiaVendorId},
    {"hip", "HIP_VISIBLE_DEVICES", amdVendorId},
    {"hip", "ROCR_VISIBLE_DEVICES", amdVendorId},
    {"hip", "CUDA_VISIBLE_DEVICES", amdVendorId},
    {"hip", "GPU_DEVICE_ORDINAL", amdVendorId, false},
    {"opencl", "OCL_ICD_VENDORS", 0, false},
    {"opencl", "OPENCL_VENDOR_PATH", 0, false},
    {"opencl", "CUDA_VISIBLE_DEVICES", nvidiaVendorId},
    {"opencl", "ROCR_VISIBLE_DEVICES", amdVendorId},
    {"opencl", "GPU_DEVICE_ORDINAL", amdVendorId, false},
    {"vulkan", "VK_DRIVER_FILES"},
    {"vulkan", "VK_ICD_FILENAMES"},
    {"vulkan", "VK_LOADER_DRIVERS_SELECT", 0, false},
    {"vulkan", "VK_LOADER_DRIVERS_DISABLE", 0, false},
});

/// Beside listed devices an obstacle needs evidence that it costs a GPU, or every machine with a
/// variable set or a spare driver installed would be warned.
class Inquiry {
public:
    Inquiry(const Listing& listing, const std::filesystem::path& root)
        : m_listing(listing), m_gpus(gpusIn(root)), m_locked(lockedNodes(listing.api, root)),
          m_drivers(installedDrivers(listing.api, root)) {}

    [[nodiscard]] std::optional<Obstacle> noPermission() const {
        for (const LockedNode& node : m_locked) {
            if (!isMissing(node.gpu)) {
                continue;
            }
            return Obstacle{
                "no-permission",
                "You have no permission to use " + node.path + ", whose group is " + node.group,
                node.groupMayUse
                    ? "Join the group, with `sudo usermod -aG " + node.group +
                          " $USER`, and log in again."
                    : "Ask an administrator for read and write access to " + node.path + "."};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Obstacle> unregistered() const {
        for (const InstalledDriver& driver : m_drivers) {
            if (!driver.registered && wouldAddDevice(driver)) {
                return Obstacle{"unregistered",
                                driver.library + " is installed but not registered with the loader",
                                driver.howToRegister};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Obstacle> hidden() const {
        std::string settings;
        std::string names;
        for (const HidingVariable& variable : hidingVariables) {
            const char* value = std::getenv(variable.name);
            if (variable.api == m_listing.api && value != nullptr &&
                (*value != '\0' || variable.actsWhenEmpty) && couldExplain(variable)) {
                const std::string joint = names.empty() ? "" : " or ";
                settings += joint + variable.name + "=\"" + value + '"';
                names += joint + variable.name;
            }
        }
        if (names.empty()) {
            return std::nullopt;
        }
        return Obstacle{
            "hidden",
            (m_listing.devices.empty() ? "Any device is hidden by " : "A GPU is hidden by ") +
                settings,
            "Unset or change " + names + ", and start Shakedown again."};
    }

private:
    /// Of a card that is known to exist.
    [[nodiscard]] bool isMissing(const Gpu& gpu) const {
        std::ptrdiff_t listed = 0;
        for (const DeviceInfo& device : m_listing.devices) {
            if (!gpu.pci.empty() && device.pci == gpu.pci) {
                return false;
            }
            listed +=
                !device.software && (gpu.vendorId == 0 || device.vendorId == gpu.vendorId) ? 1 : 0;
        }
        return listed == 0 || (gpu.vendorId != 0 && listed < countOf(gpu.vendorId));
    }

    [[nodiscard]] std::ptrdiff_t countOf(std::uint32_t vendorId) const {
        return std::ranges::count(m_gpus, vendorId, &Gpu::vendorId);
    }

    [[nodiscard]] bool wouldAddDevice(const InstalledDriver& driver) const {
        return driver.vendorId == 0 ? m_listing.devices.empty()
                                    : countOf(driver.vendorId) > 0 && isMissing({driver.vendorId});
    }

    [[nodiscard]] bool couldExplain(const HidingVariable& variable) const {
        const auto lacksDevice = [&](const InstalledDriver& driver) {
            return (variable.vendorId == 0 || variable.vendorId == driver.vendorId) &&
                   wouldAddDevice(driver);
        };
        if (variable.vendorId == 0) {
            return m_listing.devices.empty() || std::ranges::any_of(m_drivers, lacksDevice);
        }
        if (m_listing.symptom == Symptom::DriverError) { // Such as a driver that is half upgraded.
            return false;
        }
        return m_listing.api == "opencl" ? std::ranges::any_of(m_drivers, lacksDevice)
                                         : isMissing({variable.vendorId});
    }

    const Listing& m_listing;
    std::vector<Gpu> m_gpus;
    std::vector<LockedNode> m_locked;
    std::vector<InstalledDriver> m_drivers;
};

/// What can be said with no help from the machine.
Obstacle fromSymptom(const Listing& listing) {
    const auto known = std::ranges::find(advice, listing.api, &Advice::api);
    const std::string title = known != advice.end() ? known->title : listing.api;
    const std::string driver = known != advice.end() ? known->install : "the device's driver";
    switch (listing.symptom) {
    case Symptom::NoLibrary:
    case Symptom::NoRegisteredDriver:
        return {"no-driver", listing.failure + ".",
                "To use " + title + ", install " + driver + "."};
    case Symptom::OtherSystem:
        return {"no-driver", listing.failure + ".", "Use another API on this system."};
    case Symptom::DriverError:
        return {"driver-failed", "The " + title + " driver failed: " + listing.failure + ".",
                "Restart the machine if the driver was just updated; otherwise reinstall it."};
    case Symptom::None:
    case Symptom::NoDevice:
        break;
    }
    return {"no-device",
            title + " finds no device" +
                (listing.failure.empty() ? "." : " (" + listing.failure + ")."),
            "Check that the machine has a GPU that supports " + title +
                ", and in a container or virtual machine that it is passed through."};
}

} // namespace

std::optional<Obstacle> findObstacle(const Listing& listing, const std::filesystem::path& root) {
    if (listing.symptom != Symptom::NoLibrary) {
        const Inquiry inquiry(listing, root);
        for (const auto ask : {&Inquiry::noPermission, &Inquiry::unregistered, &Inquiry::hidden}) {
            if (std::optional<Obstacle> found = (inquiry.*ask)()) {
                found->error += listing.failure.empty() ? "." : " (" + listing.failure + ").";
                return found;
            }
        }
    }
    return listing.devices.empty() ? std::optional(fromSymptom(listing)) : std::nullopt;
}

} // namespace shakedown::probe
