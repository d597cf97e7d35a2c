#include "vulkan_device.h"

#define LOADED(name) VULKAN(m_loader, name)

namespace shakedown::probe {
namespace {

std::uint32_t computeFamily(const VulkanLoader& loader, VkPhysicalDevice device) {
    const auto list = VULKAN(loader, vkGetPhysicalDeviceQueueFamilyProperties);
    std::uint32_t count = 0;
    list(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    list(device, &count, families.data());
    for (std::uint32_t index = 0; index < count; ++index) {
        if ((families[index].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) {
            return index;
        }
    }
    throw std::runtime_error("The device has no queue that can run kernels");
}

} // namespace

VulkanDevice::VulkanDevice(const VulkanLoader& loader, VkPhysicalDevice physical)
    : m_loader(loader) {
    LOADED(vkGetPhysicalDeviceProperties)(physical, &m_properties);
    LOADED(vkGetPhysicalDeviceMemoryProperties)(physical, &m_memory);

    const std::uint32_t family = computeFamily(loader, physical);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
    check(LOADED(vkCreateDevice)(physical, &device, nullptr, &m_device), "Opening the device");
    LOADED(vkGetDeviceQueue)(m_device, family, 0, &m_queue);

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = family};
    VkCommandBufferAllocateInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                         .commandBufferCount = 1};
    check(LOADED(vkCreateCommandPool)(m_device, &pool, nullptr, &commands.commandPool),
          "Creating a command pool");
    check(LOADED(vkAllocateCommandBuffers)(m_device, &commands, &m_commands),
          "Creating a command buffer");
}

std::uint32_t VulkanDevice::memoryType(std::uint32_t allowed, Memory where) const {
    constexpr VkMemoryPropertyFlags host =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    // The processor reads uncached memory very slowly, so that is the second choice.
    const std::vector<VkMemoryPropertyFlags> choices =
        where == Memory::Host
            ? std::vector<VkMemoryPropertyFlags>{host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, host}
            : std::vector<VkMemoryPropertyFlags>{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    for (const VkMemoryPropertyFlags wanted : choices) {
        for (std::uint32_t type = 0; type < m_memory.memoryTypeCount; ++type) {
            if ((allowed & (1U << type)) != 0 &&
                (m_memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
                return type;
            }
        }
    }
    throw std::runtime_error("The device has no kind of memory that suits a buffer");
}

VulkanBuffer VulkanDevice::allocate(VkDeviceSize bytes, Memory where) const {
    VulkanBuffer buffer{.size = bytes};
    const VkBufferCreateInfo description{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                         .size = bytes,
                                         .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                  VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    check(LOADED(vkCreateBuffer)(m_device, &description, nullptr, &buffer.handle),
          "Creating a buffer");
    VkMemoryRequirements needs{};
    LOADED(vkGetBufferMemoryRequirements)(m_device, buffer.handle, &needs);
    const VkMemoryAllocateInfo request{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex = memoryType(needs.memoryTypeBits, where)};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check(LOADED(vkAllocateMemory)(m_device, &request, nullptr, &memory), "Allocating memory");
    check(LOADED(vkBindBufferMemory)(m_device, buffer.handle, memory, 0), "Binding memory");
    if (where == Memory::Host) {
        void* mapped = nullptr;
        check(LOADED(vkMapMemory)(m_device, memory, 0, VK_WHOLE_SIZE, 0, &mapped),
              "Mapping memory");
        buffer.mapped = static_cast<std::byte*>(mapped);
    }
    return buffer;
}

void VulkanDevice::submit(const std::function<void(VkCommandBuffer)>& record) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(LOADED(vkBeginCommandBuffer)(m_commands, &begin), "Starting a command buffer");
    record(m_commands);
    barrier(m_commands);
    check(LOADED(vkEndCommandBuffer)(m_commands), "Recording commands");
    const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 1,
                             .pCommandBuffers = &m_commands};
    check(LOADED(vkQueueSubmit)(m_queue, 1, &batch, VK_NULL_HANDLE), "Submitting commands");
    check(LOADED(vkQueueWaitIdle)(m_queue), "Waiting for the device");
}

void VulkanDevice::barrier(VkCommandBuffer commands) const {
    constexpr VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    constexpr VkAccessFlags writes = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    constexpr VkAccessFlags reads =
        VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_HOST_READ_BIT;
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = writes,
                                 .dstAccessMask = reads | writes};
    const auto record = LOADED(vkCmdPipelineBarrier);
    record(commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, nullptr, 0,
           nullptr);
}

} // namespace shakedown::probe
