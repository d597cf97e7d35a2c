#include "vulkan_loader.h"

#include "identity.h"
#include "unusable.h"

#include <algorithm>
#include <array>
#include <type_traits>

namespace shakedown::probe {
namespace {

std::string nameOf(VkResult result) {
#define NAMED(value) std::pair<VkResult, const char*>(value, #value)
    constexpr std::array names{
        NAMED(VK_TIMEOUT),
        NAMED(VK_INCOMPLETE),
        NAMED(VK_ERROR_OUT_OF_HOST_MEMORY),
        NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY),
        NAMED(VK_ERROR_INITIALIZATION_FAILED),
        NAMED(VK_ERROR_DEVICE_LOST),
        NAMED(VK_ERROR_MEMORY_MAP_FAILED),
        NAMED(VK_ERROR_LAYER_NOT_PRESENT),
        NAMED(VK_ERROR_EXTENSION_NOT_PRESENT),
        NAMED(VK_ERROR_FEATURE_NOT_PRESENT),
        NAMED(VK_ERROR_INCOMPATIBLE_DRIVER),
        NAMED(VK_ERROR_TOO_MANY_OBJECTS),
        NAMED(VK_ERROR_FRAGMENTED_POOL),
        NAMED(VK_ERROR_UNKNOWN),
        NAMED(VK_ERROR_OUT_OF_POOL_MEMORY),
        NAMED(VK_ERROR_VALIDATION_FAILED_EXT),
        NAMED(VK_ERROR_INVALID_SHADER_NV),
    };
#undef NAMED
    const auto found = std::ranges::find(names, result, &decltype(names)::value_type::first);
    return found != names.end() ? found->second : "VkResult " + std::to_string(result);
}

bool hasExtension(const VulkanLoader& loader, VkPhysicalDevice device, std::string_view name) {
    const auto list = VULKAN(loader, vkEnumerateDeviceExtensionProperties);
    std::uint32_t count = 0;
    check(list(device, nullptr, &count, nullptr), "Counting a device's extensions");
    std::vector<VkExtensionProperties> all(count);
    check(list(device, nullptr, &count, all.data()), "Listing a device's extensions");
    return std::ranges::any_of(all, [&](const auto& one) { return one.extensionName == name; });
}

/// The device must support Vulkan 1.1, and the extension that `Properties` belongs to.
template <typename Properties>
Properties query(const VulkanLoader& loader, VkPhysicalDevice device, VkStructureType type) {
    Properties wanted{.sType = type};
    VkPhysicalDeviceProperties2 head{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                     .pNext = &wanted};
    VULKAN(loader, vkGetPhysicalDeviceProperties2)(device, &head);
    return wanted;
}

void addIdentity(DeviceInfo& info, const VulkanLoader& loader, VkPhysicalDevice device) {
    const auto ids = query<VkPhysicalDeviceIDProperties>(
        loader, device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
    info.uuid = uuidText(std::as_bytes(std::span(ids.deviceUUID)));
    if (ids.deviceLUIDValid == VK_TRUE) {
        info.luid = luidText(std::as_bytes(std::span(ids.deviceLUID)));
    }
    if (hasExtension(loader, device, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME)) {
        const auto pci = query<VkPhysicalDevicePCIBusInfoPropertiesEXT>(
            loader, device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT);
        info.pci = pciText(pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction);
    }
    if (hasExtension(loader, device, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
        const auto driver = query<VkPhysicalDeviceDriverProperties>(
            loader, device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
        info.driver = std::string(driver.driverName) + " " + driver.driverInfo;
    }
}

/// The largest heap and not their sum, because a second one may be a window onto the first.
std::uint64_t localMemory(const VulkanLoader& loader, VkPhysicalDevice device) {
    VkPhysicalDeviceMemoryProperties memory{};
    VULKAN(loader, vkGetPhysicalDeviceMemoryProperties)(device, &memory);
    std::uint64_t largest = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
            largest = std::max(largest, heap.size);
        }
    }
    return largest;
}

DeviceInfo describe(const VulkanLoader& loader, VkPhysicalDevice device) {
    VkPhysicalDeviceProperties basics{};
    VULKAN(loader, vkGetPhysicalDeviceProperties)(device, &basics);
    DeviceInfo info{
        .name = basics.deviceName,
        // Each vendor packs this number in its own way. It stays only if the driver has no text.
        .driver = "version number " + std::to_string(basics.driverVersion),
        .software = basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .memory = localMemory(loader, device),
        .runtime = "Vulkan " + std::to_string(VK_API_VERSION_MAJOR(basics.apiVersion)) + "." +
                   std::to_string(VK_API_VERSION_MINOR(basics.apiVersion)) + "." +
                   std::to_string(VK_API_VERSION_PATCH(basics.apiVersion)),
        .vendorId = basics.vendorID,
        .deviceId = basics.deviceID};
    if (basics.apiVersion >= VK_API_VERSION_1_1) {
        addIdentity(info, loader, device);
    }
    return info;
}

} // namespace

void check(VkResult result, const char* doing) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error(std::string(doing) + " failed with " + nameOf(result));
    }
}

VulkanLoader::VulkanLoader()
    : m_find(m_library.function<std::remove_pointer_t<PFN_vkGetInstanceProcAddr>>(
          "vkGetInstanceProcAddr")) {
    // A 1.0 loader refuses a newer apiVersion with the same result as for having no driver.
    if (m_find(VK_NULL_HANDLE, "vkEnumerateInstanceVersion") == nullptr) {
        throw Unusable(Symptom::NoLibrary,
                       "The Vulkan loader is too old: Shakedown needs version 1.1");
    }
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = "shakedown-probe",
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    const VkResult created = VULKAN(*this, vkCreateInstance)(&instance, nullptr, &m_instance);
    if (created == VK_ERROR_INCOMPATIBLE_DRIVER) {
        throw Unusable(Symptom::NoRegisteredDriver,
                       "The Vulkan loader finds no registered driver that works (" +
                           nameOf(created) + ")");
    }
    check(created, "Creating a Vulkan instance");

    const auto list = VULKAN(*this, vkEnumeratePhysicalDevices);
    std::uint32_t count = 0;
    const VkResult counted = list(m_instance, &count, nullptr);
    if (counted ==
        VK_ERROR_INITIALIZATION_FAILED) { // There are drivers, and none has its hardware.
        throw Unusable(Symptom::NoDevice, nameOf(counted));
    }
    check(counted, "Counting devices");
    m_devices.resize(count);
    check(list(m_instance, &count, m_devices.data()), "Listing devices");
    m_devices.resize(count);
}

std::vector<DeviceInfo> VulkanLoader::describeDevices() const {
    std::vector<DeviceInfo> found;
    for (VkPhysicalDevice device : m_devices) {
        found.push_back(describe(*this, device));
    }
    return found;
}

PFN_vkVoidFunction VulkanLoader::address(const char* name) const {
    const PFN_vkVoidFunction found = m_find(m_instance, name);
    if (found == nullptr) {
        throw std::runtime_error(std::string("The Vulkan loader has no ") + name);
    }
    return found;
}

} // namespace shakedown::probe
