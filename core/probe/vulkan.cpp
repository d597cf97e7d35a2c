// Vulkan through its loader. Devices are numbered in the loader's order.
#include "staging.h"
#include "vulkan_device.h"

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <optional>

#define LOADED(name) VULKAN(m_loader, name)

namespace shakedown::probe {
namespace {

#include "smoke.glsl.inc"

constexpr std::uint32_t bindingCount = 3;
using PushConstants = std::array<std::uint32_t, 2>;

class Vulkan final : public ComputeApi {
public:
    std::vector<DeviceInfo> devices() override { return m_loader.describeDevices(); }

    void open(std::size_t index) override {
        m_device.emplace(m_loader, m_loader.devices().at(index));
        m_staging = m_device->allocate(stagingBytes, VulkanDevice::Memory::Host);
        createBindings();
    }

    Buffer allocate(std::size_t bytes) override {
        m_buffers.push_back(m_device->allocate(bytes, VulkanDevice::Memory::Device));
        return Buffer{m_buffers.size() - 1};
    }

    void upload(Buffer to, std::span<const std::byte> bytes) override {
        forEachPiece(bytes, [&](std::size_t offset, std::span<const std::byte> piece) {
            std::memcpy(m_staging.mapped, piece.data(), piece.size());
            transfer(at(to), m_staging, {.dstOffset = offset, .size = piece.size()}, 1);
        });
    }

    void download(Buffer from, std::span<std::byte> bytes) override {
        forEachPiece(bytes, [&](std::size_t offset, std::span<std::byte> piece) {
            transfer(m_staging, at(from), {.srcOffset = offset, .size = piece.size()}, 1);
            std::memcpy(piece.data(), m_staging.mapped, piece.size());
        });
    }

    void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) override {
        transfer(at(to), at(from), {.size = bytes}, times);
    }

    void run(const Launch& launch) override {
        VkPipeline pipeline = pipelineFor(launch.kernel);
        bind({launch.a, launch.b, launch.out});
        const PushConstants constants{launch.count, std::bit_cast<std::uint32_t>(launch.scale)};
        m_device->submit([&](VkCommandBuffer commands) {
            constexpr VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
            LOADED(vkCmdBindPipeline)(commands, point, pipeline);
            LOADED(vkCmdBindDescriptorSets)(commands, point, m_layout, 0, 1, &m_set, 0, nullptr);
            const auto push = LOADED(vkCmdPushConstants);
            push(commands, m_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(constants), &constants);
            LOADED(vkCmdDispatch)(commands, launch.groups, 1, 1);
        });
    }

private:
    [[nodiscard]] const VulkanBuffer& at(Buffer buffer) const {
        return m_buffers.at(static_cast<std::size_t>(buffer));
    }

    void transfer(const VulkanBuffer& to, const VulkanBuffer& from, const VkBufferCopy& range,
                  unsigned times) const {
        m_device->submit([&](VkCommandBuffer commands) {
            for (unsigned done = 0; done < times; ++done) {
                if (done > 0) {
                    m_device->barrier(commands);
                }
                LOADED(vkCmdCopyBuffer)(commands, from.handle, to.handle, 1, &range);
            }
        });
    }

    /// One layout and one descriptor set serve every kernel.
    void createBindings() {
        VkDevice device = m_device->handle();
        std::array<VkDescriptorSetLayoutBinding, bindingCount> bindings{};
        for (std::uint32_t index = 0; index < bindingCount; ++index) {
            bindings.at(index) = {.binding = index,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  .descriptorCount = 1,
                                  .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
        }
        const VkDescriptorSetLayoutCreateInfo shape{
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = bindingCount,
            .pBindings = bindings.data()};
        VkDescriptorSetLayout setLayout = VK_NULL_HANDLE;
        check(LOADED(vkCreateDescriptorSetLayout)(device, &shape, nullptr, &setLayout),
              "Creating a descriptor set layout");

        const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(PushConstants)};
        const VkPipelineLayoutCreateInfo layout{.sType =
                                                    VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = 1,
                                                .pSetLayouts = &setLayout,
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &constants};
        check(LOADED(vkCreatePipelineLayout)(device, &layout, nullptr, &m_layout),
              "Creating a pipeline layout");

        const VkDescriptorPoolSize room{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bindingCount};
        const VkDescriptorPoolCreateInfo pool{.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 1,
                                              .poolSizeCount = 1,
                                              .pPoolSizes = &room};
        VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &setLayout};
        check(LOADED(vkCreateDescriptorPool)(device, &pool, nullptr, &set.descriptorPool),
              "Creating a descriptor pool");
        check(LOADED(vkAllocateDescriptorSets)(device, &set, &m_set), "Creating a descriptor set");
    }

    void bind(const std::array<Buffer, bindingCount>& buffers) const {
        for (std::uint32_t index = 0; index < bindingCount; ++index) {
            const VulkanBuffer& buffer = at(buffers.at(index));
            const VkDescriptorBufferInfo range{
                buffer.handle, 0,
                std::min<VkDeviceSize>(buffer.size, m_device->limits().maxStorageBufferRange)};
            const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                             .dstSet = m_set,
                                             .dstBinding = index,
                                             .descriptorCount = 1,
                                             .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                             .pBufferInfo = &range};
            LOADED(vkUpdateDescriptorSets)(m_device->handle(), 1, &write, 0, nullptr);
        }
    }

    VkPipeline pipelineFor(Kernel kernel) {
        if (!m_pipelines.contains(kernel)) {
            constexpr std::array<std::span<const std::uint32_t>, 3> code{saxpySpirv, sumSpirv,
                                                                         matmulSpirv};
            m_pipelines.emplace(kernel, compile(code.at(static_cast<std::size_t>(kernel))));
        }
        return m_pipelines.at(kernel);
    }

    [[nodiscard]] VkPipeline compile(std::span<const std::uint32_t> code) const {
        VkDevice device = m_device->handle();
        const VkShaderModuleCreateInfo shader{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = code.size_bytes(),
                                              .pCode = code.data()};
        VkComputePipelineCreateInfo request{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                      .pName = "main"},
            .layout = m_layout};
        check(LOADED(vkCreateShaderModule)(device, &shader, nullptr, &request.stage.module),
              "Loading the kernel");
        VkPipeline pipeline = VK_NULL_HANDLE;
        check(LOADED(vkCreateComputePipelines)(device, VK_NULL_HANDLE, 1, &request, nullptr,
                                               &pipeline),
              "Compiling the kernel");
        return pipeline;
    }

    VulkanLoader m_loader;
    std::optional<VulkanDevice> m_device;
    VulkanBuffer m_staging;
    std::vector<VulkanBuffer> m_buffers;
    VkPipelineLayout m_layout = VK_NULL_HANDLE;
    VkDescriptorSet m_set = VK_NULL_HANDLE;
    std::map<Kernel, VkPipeline> m_pipelines;
};

} // namespace

std::unique_ptr<ComputeApi> loadVulkan() {
    return std::make_unique<Vulkan>();
}

} // namespace shakedown::probe
