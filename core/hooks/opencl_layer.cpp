// A layer of the OpenCL loader that records contexts, and kernel and transfer commands.
#include "system.h"
#include "trace.h"

// Not cl_layer.h, whose declarations of the entry points differ between versions.
#include <CL/cl_icd.h>

#include <atomic>
#include <cstring>
#include <type_traits>

namespace shakedown::hooks {

namespace {

using Table = cl_icd_dispatch;

constexpr cl_uint layerApiVersionQuery = 0x4240;
constexpr cl_uint layerNameQuery = 0x4241;
constexpr cl_uint layerApiVersion = 100;
constexpr char layerName[] = "Shakedown GPU use";

/// The next layer, or the drivers. A loader that is unloaded and loaded again replaces it.
std::atomic<const Table*>& below() {
    static constinit std::atomic<const Table*> table{nullptr};
    return table;
}

void recordDevice(void (*record)(const char*), cl_device_id device) {
    char name[1024]{};
    below().load()->clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof(name) - 1, name, nullptr);
    record(name);
}

void recordContext(cl_context context) {
    cl_device_id devices[256]{};
    below().load()->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(devices), devices,
                                     nullptr);
    for (cl_device_id device : devices) {
        if (device != nullptr) {
            recordDevice(recordOpened, device);
        }
    }
}

void recordCommand(cl_command_queue queue) {
    cl_device_id device = nullptr;
    if (below().load()->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device,
                                              nullptr) == CL_SUCCESS) {
        recordDevice(recordWork, device);
    }
}

/// The parameters of these two are deduced from the entry that they are assigned to.
template <auto entry, typename... Arguments>
cl_context CL_API_CALL createContext(Arguments... arguments) {
    cl_context context = (below().load()->*entry)(arguments...);
    if (context != nullptr) {
        recordContext(context);
    }
    return context;
}

template <auto entry, typename Result, typename... Arguments>
Result CL_API_CALL enqueue(cl_command_queue queue, Arguments... arguments) {
    const Result result = (below().load()->*entry)(queue, arguments...);
    // Mapping returns an address, null on failure. The others return a status, 0 on success.
    if ((result != Result{}) == std::is_pointer_v<Result>) {
        recordCommand(queue);
    }
    return result;
}

template <auto... entries>
constexpr void watchCommands(Table& table) {
    ((table.*entries = &enqueue<entries>), ...);
}

/// The loader passes by the entries that are left null.
constexpr Table watchingTable() {
    Table table{};
    table.clCreateContext = &createContext<&Table::clCreateContext>;
    table.clCreateContextFromType = &createContext<&Table::clCreateContextFromType>;
    watchCommands<&Table::clEnqueueNDRangeKernel, &Table::clEnqueueTask,
                  &Table::clEnqueueNativeKernel>(table);
    watchCommands<&Table::clEnqueueReadBuffer, &Table::clEnqueueReadBufferRect,
                  &Table::clEnqueueWriteBuffer, &Table::clEnqueueWriteBufferRect,
                  &Table::clEnqueueCopyBuffer, &Table::clEnqueueCopyBufferRect,
                  &Table::clEnqueueFillBuffer, &Table::clEnqueueMapBuffer>(table);
    watchCommands<&Table::clEnqueueReadImage, &Table::clEnqueueWriteImage,
                  &Table::clEnqueueCopyImage, &Table::clEnqueueCopyImageToBuffer,
                  &Table::clEnqueueCopyBufferToImage, &Table::clEnqueueFillImage,
                  &Table::clEnqueueMapImage>(table);
    watchCommands<&Table::clEnqueueUnmapMemObject, &Table::clEnqueueMigrateMemObjects>(table);
    watchCommands<&Table::clEnqueueSVMMemcpy, &Table::clEnqueueSVMMemFill, &Table::clEnqueueSVMMap,
                  &Table::clEnqueueSVMUnmap, &Table::clEnqueueSVMMigrateMem>(table);
    return table;
}

constexpr Table watching = watchingTable();
constexpr Table passing{};

} // namespace

extern "C" cl_int CL_API_CALL clGetLayerInfo(cl_uint query, size_t room, void* value,
                                             size_t* sizeNeeded) {
    if (query != layerApiVersionQuery && query != layerNameQuery) {
        return CL_INVALID_VALUE;
    }
    const bool name = query == layerNameQuery;
    const size_t size = name ? sizeof(layerName) : sizeof(layerApiVersion);
    if (value != nullptr) {
        if (room < size) {
            return CL_INVALID_VALUE;
        }
        std::memcpy(value, name ? static_cast<const void*>(layerName) : &layerApiVersion, size);
    }
    if (sizeNeeded != nullptr) {
        *sizeNeeded = size;
    }
    return CL_SUCCESS;
}

extern "C" cl_int CL_API_CALL clInitLayer(cl_uint targetEntries, const Table* target,
                                          cl_uint* layerEntries, const Table** layer) {
    if (target == nullptr || layerEntries == nullptr || layer == nullptr) {
        return CL_INVALID_VALUE;
    }
    constexpr cl_uint entries = sizeof(Table) / sizeof(void*);
    below() = target;
    *layerEntries = targetEntries < entries ? targetEntries : entries;
    *layer = tracing() ? &watching : &passing;
    return CL_SUCCESS;
}

/// Khronos's newer loaders refuse a layer without this.
extern "C" cl_int CL_API_CALL clInitLayerWithProperties(cl_uint targetEntries, const Table* target,
                                                        cl_uint* layerEntries, const Table** layer,
                                                        const cl_ulong* /*properties*/) {
    return clInitLayer(targetEntries, target, layerEntries, layer);
}

} // namespace shakedown::hooks
