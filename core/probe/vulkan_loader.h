// The Vulkan loader, opened at run time, and the instance through which everything else is reached.
#pragma once

#include "compute_api.h"
#include "library.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

// The function of that name, with the type that Khronos declares for it.
#define VULKAN(loader, name) (loader).function<PFN_##name>(#name)

namespace shakedown::probe {

/// Throws, naming the result, unless it is VK_SUCCESS.
void check(VkResult result, const char* doing);

class VulkanLoader {
public:
    VulkanLoader();

    template <typename Pointer>
    [[nodiscard]] Pointer function(const char* name) const {
        return reinterpret_cast<Pointer>(address(name));
    }

    /// In the loader's order.
    [[nodiscard]] const std::vector<VkPhysicalDevice>& devices() const { return m_devices; }
    [[nodiscard]] std::vector<DeviceInfo> describeDevices() const;

private:
    [[nodiscard]] PFN_vkVoidFunction address(const char* name) const;

    Library m_library{{"libvulkan.so.1", "vulkan-1.dll"}, "No Vulkan loader is installed"};
    PFN_vkGetInstanceProcAddr m_find = nullptr;
    VkInstance m_instance = VK_NULL_HANDLE;
    std::vector<VkPhysicalDevice> m_devices;
};

} // namespace shakedown::probe
