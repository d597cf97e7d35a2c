// An opened Vulkan device: its memory, and a queue that runs one batch of commands at a time.
#pragma once

#include "vulkan_loader.h"

#include <functional>

namespace shakedown::probe {

struct VulkanBuffer {
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceSize size = 0;
    std::byte* mapped = nullptr; ///< Only for Memory::Host.
};

class VulkanDevice {
public:
    enum class Memory { Device, Host };

    VulkanDevice(const VulkanLoader& loader, VkPhysicalDevice physical);

    [[nodiscard]] VkDevice handle() const { return m_device; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return m_properties.limits; }
    [[nodiscard]] VulkanBuffer allocate(VkDeviceSize bytes, Memory where) const;

    /// Runs what `record` records, and waits. Later batches and the host see what it wrote.
    void submit(const std::function<void(VkCommandBuffer)>& record) const;

    /// Orders every copy and kernel before it ahead of every one after it, and of the host.
    void barrier(VkCommandBuffer commands) const;

private:
    [[nodiscard]] std::uint32_t memoryType(std::uint32_t allowed, Memory where) const;

    const VulkanLoader& m_loader;
    VkPhysicalDeviceProperties m_properties{};
    VkPhysicalDeviceMemoryProperties m_memory{};
    VkDevice m_device = VK_NULL_HANDLE;
    VkQueue m_queue = VK_NULL_HANDLE;
    VkCommandBuffer m_commands = VK_NULL_HANDLE;
};

} // namespace shakedown::probe
