// The parts of cuda.h that the probe uses. A `void*` is a context, module, function or
// stream, and a device is an int.
#pragma once

#include "module_api.h"

#include <array>
#include <cstdint>

namespace shakedown::probe {

struct CudaDriver {
    using Pointer = unsigned long long;
    using Uuid = std::array<std::uint8_t, 16>;

    static constexpr int noDevice = 100;
    static constexpr int invalidDevice = 101;
    static constexpr int capabilityMajor = 75;
    static constexpr int capabilityMinor = 76;

    static constexpr Symbol<int(unsigned)> init{"cuInit"};
    static constexpr Symbol<int(int, const char**)> errorText{"cuGetErrorString"};
    static constexpr Symbol<int(int*)> version{"cuDriverGetVersion"};
    static constexpr Symbol<int(int*)> deviceCount{"cuDeviceGetCount"};
    static constexpr Symbol<int(int*, int)> device{"cuDeviceGet"};
    static constexpr Symbol<int(char*, int, int)> name{"cuDeviceGetName"};
    static constexpr Symbol<int(Uuid*, int)> uuid{"cuDeviceGetUuid_v2"};
    static constexpr Symbol<int(Uuid*, int)> uuidBefore11040{"cuDeviceGetUuid"};
    static constexpr Symbol<int(char*, unsigned*, int)> luid{"cuDeviceGetLuid"};
    static constexpr Symbol<int(int*, int, int)> attribute{"cuDeviceGetAttribute"};
    static constexpr Symbol<int(std::size_t*, int)> totalMemory{"cuDeviceTotalMem_v2"};
    static constexpr Symbol<int(char*, int, int)> pciAddress{"cuDeviceGetPCIBusId"};
    static constexpr Symbol<int(void**, int)> retainContext{"cuDevicePrimaryCtxRetain"};
    static constexpr Symbol<int(void*)> setContext{"cuCtxSetCurrent"};
    static constexpr Symbol<int()> synchronize{"cuCtxSynchronize"};
    static constexpr Symbol<int(Pointer*, std::size_t)> allocate{"cuMemAlloc_v2"};
    static constexpr Symbol<int(Pointer, const void*, std::size_t)> upload{"cuMemcpyHtoD_v2"};
    static constexpr Symbol<int(void*, Pointer, std::size_t)> download{"cuMemcpyDtoH_v2"};
    static constexpr Symbol<int(Pointer, Pointer, std::size_t, void*)> copy{"cuMemcpyDtoDAsync_v2"};
    static constexpr Symbol<int(void**, const void*)> loadModule{"cuModuleLoadData"};
    static constexpr Symbol<int(void**, void*, const char*)> findKernel{"cuModuleGetFunction"};
    static constexpr Symbol<LaunchFunction> launch{"cuLaunchKernel"};
};

} // namespace shakedown::probe
