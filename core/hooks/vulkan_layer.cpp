// A layer of the Vulkan loader that records devices, and submissions that hold a command buffer.
#include "handle_map.h"
#include "trace.h"

#include <vulkan/vk_layer.h>

#include <cstring>
#include <initializer_list>

namespace shakedown::hooks {

namespace {

/// These two hold the functions of the next layer, or of the driver.
struct Instance {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr find;
    PFN_vkDestroyInstance destroy;
    PFN_vkGetPhysicalDeviceProperties describe;
};

struct Device {
    PFN_vkGetDeviceProcAddr find;
    PFN_vkDestroyDevice destroy;
    PFN_vkQueueSubmit submit;
    PFN_vkQueueSubmit2 submit2;
    PFN_vkQueueSubmit2 submit2Khr;
    VkPhysicalDeviceProperties properties;
};

template <typename Value>
HandleMap<Value>& all() {
    static constinit HandleMap<Value> map;
    return map;
}

template <typename Function, typename Find, typename Handle>
void load(Function& function, Find find, Handle handle, const char* name) {
    function = reinterpret_cast<Function>(find(handle, name));
}

/// Takes this layer's link off the chain that the loader put among the structures to create from.
template <typename LoaderInfo>
auto takeLink(const void* structures, VkStructureType type) {
    auto* info = static_cast<LoaderInfo*>(const_cast<void*>(structures));
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
        info = static_cast<LoaderInfo*>(const_cast<void*>(info->pNext));
    }
    const auto link = *info->u.pLayerInfo;
    info->u.pLayerInfo = link.pNext;
    return link;
}

/// Runs `create`, and keeps what it fills in under the handle that it makes.
template <typename Value, typename Handle, typename Create>
VkResult remember(Handle* handle, Create create) {
    auto* slot = all<Value>().reserve();
    if (slot == nullptr) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    const VkResult result = create(slot->value);
    slot->key = result == VK_SUCCESS ? dispatchKeyOf(*handle) : nullptr;
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL createInstance(const VkInstanceCreateInfo* info,
                                              const VkAllocationCallbacks* allocator,
                                              VkInstance* handle) {
    const auto link = takeLink<VkLayerInstanceCreateInfo>(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    return remember<Instance>(handle, [&](Instance& next) {
        next.find = link.pfnNextGetInstanceProcAddr;
        PFN_vkCreateInstance create = nullptr;
        load(create, next.find, VkInstance{}, "vkCreateInstance");
        const VkResult result = create(info, allocator, handle);
        if (result == VK_SUCCESS) {
            next.handle = *handle;
            load(next.destroy, next.find, *handle, "vkDestroyInstance");
            load(next.describe, next.find, *handle, "vkGetPhysicalDeviceProperties");
        }
        return result;
    });
}

VKAPI_ATTR VkResult VKAPI_CALL createDevice(VkPhysicalDevice physical,
                                            const VkDeviceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator,
                                            VkDevice* handle) {
    const auto link =
        takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const Instance& instance = all<Instance>().find(physical)->value;
    return remember<Device>(handle, [&](Device& next) {
        PFN_vkCreateDevice create = nullptr;
        load(create, link.pfnNextGetInstanceProcAddr, instance.handle, "vkCreateDevice");
        const VkResult result = create(physical, info, allocator, handle);
        if (result == VK_SUCCESS) {
            next.find = link.pfnNextGetDeviceProcAddr;
            load(next.destroy, next.find, *handle, "vkDestroyDevice");
            load(next.submit, next.find, *handle, "vkQueueSubmit");
            load(next.submit2, next.find, *handle, "vkQueueSubmit2");
            load(next.submit2Khr, next.find, *handle, "vkQueueSubmit2KHR");
            instance.describe(physical, &next.properties);
            recordOpened(next.properties.deviceName);
        }
        return result;
    });
}

template <typename Value, typename Handle>
VKAPI_ATTR void VKAPI_CALL destroy(Handle handle, const VkAllocationCallbacks* allocator) {
    if (auto* slot = all<Value>().find(handle)) {
        const auto next = slot->value.destroy;
        slot->key = nullptr; // First, as another thread's new handle may get the same key.
        next(handle, allocator);
    }
}

bool holdsCommands(const VkSubmitInfo& batch) {
    return batch.commandBufferCount > 0;
}

bool holdsCommands(const VkSubmitInfo2& batch) {
    return batch.commandBufferInfoCount > 0;
}

template <auto next, typename Batch>
VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count, const Batch* batches,
                                      VkFence fence) {
    const Device& device = all<Device>().find(queue)->value;
    bool work = false;
    for (uint32_t index = 0; batches != nullptr && index < count; ++index) {
        work = work || holdsCommands(batches[index]);
    }
    const VkResult result = (device.*next)(queue, count, batches, fence);
    if (work && result == VK_SUCCESS) {
        recordWork(device.properties.deviceName);
    }
    return result;
}

template <typename Function>
PFN_vkVoidFunction ifNamed(const char* wanted, const char* name, Function* function) {
    return std::strcmp(wanted, name) == 0 ? reinterpret_cast<PFN_vkVoidFunction>(function)
                                          : nullptr;
}

PFN_vkVoidFunction firstOf(std::initializer_list<PFN_vkVoidFunction> functions) {
    for (const PFN_vkVoidFunction function : functions) {
        if (function != nullptr) {
            return function;
        }
    }
    return nullptr;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL findForDevice(VkDevice device, const char* name) {
    const auto* slot = all<Device>().find(device);
    const PFN_vkVoidFunction next = slot == nullptr ? nullptr : slot->value.find(device, name);
    if (next == nullptr) { // Programs tell by this what a device supports.
        return nullptr;
    }
    return firstOf({ifNamed(name, "vkGetDeviceProcAddr", findForDevice),
                    ifNamed(name, "vkDestroyDevice", destroy<Device, VkDevice>),
                    ifNamed(name, "vkQueueSubmit", submit<&Device::submit, VkSubmitInfo>),
                    ifNamed(name, "vkQueueSubmit2", submit<&Device::submit2, VkSubmitInfo2>),
                    ifNamed(name, "vkQueueSubmit2KHR", submit<&Device::submit2Khr, VkSubmitInfo2>),
                    next});
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL findForInstance(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction own =
        firstOf({ifNamed(name, "vkGetInstanceProcAddr", findForInstance),
                 ifNamed(name, "vkGetDeviceProcAddr", findForDevice),
                 ifNamed(name, "vkCreateInstance", createInstance),
                 ifNamed(name, "vkDestroyInstance", destroy<Instance, VkInstance>),
                 ifNamed(name, "vkCreateDevice", createDevice)});
    const auto* slot = own == nullptr ? all<Instance>().find(instance) : nullptr;
    return slot == nullptr ? own : slot->value.find(instance, name);
}

} // namespace

} // namespace shakedown::hooks

VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
    if (pVersionStruct->loaderLayerInterfaceVersion < 2) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = shakedown::hooks::findForInstance;
    pVersionStruct->pfnGetDeviceProcAddr = shakedown::hooks::findForDevice;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
