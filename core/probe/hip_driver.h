// The parts of hip_runtime_api.h and hiprtc.h that the probe uses. hipDeviceGetAttribute is not
// among them, because its enum is numbered differently from one ROCm release to another.
#pragma once

#include "module_api.h"

namespace shakedown::probe {

/// Where things are in a hipDeviceProp_t. Each layout has a function of its own.
struct HipLayout {
    static constexpr std::size_t luidSize = 8;

    Symbol<int(void*, int)> query;
    std::size_t architecture = 0;
    std::size_t luid = 0; ///< Zero if it has none.
};

struct HipDriver {
    using Pointer = void*;

    /// Room for either layout.
    struct alignas(8) Properties {
        std::array<char, 4096> bytes;
    };

    static constexpr HipLayout rocm5{{"hipGetDeviceProperties"}, 396};
    static constexpr HipLayout rocm6{{"hipGetDevicePropertiesR0600"}, 1160, 272};

    static constexpr int noDevice = 100;
    static constexpr int invalidDevice = 101;

    static constexpr Symbol<const char*(int)> errorText{"hipGetErrorString"};
    static constexpr Symbol<int(int*)> deviceCount{"hipGetDeviceCount"};
    static constexpr Symbol<int(int*)> driverVersion{"hipDriverGetVersion"};
    static constexpr Symbol<int(int*)> runtimeVersion{"hipRuntimeGetVersion"};
    static constexpr Symbol<int(int*, int)> device{"hipDeviceGet"};
    static constexpr Symbol<int(char*, int, int)> name{"hipDeviceGetName"};
    static constexpr Symbol<int(std::size_t*, int)> totalMemory{"hipDeviceTotalMem"};
    static constexpr Symbol<int(char*, int, int)> pciAddress{"hipDeviceGetPCIBusId"};
    static constexpr Symbol<int(int)> setDevice{"hipSetDevice"};
    static constexpr Symbol<int()> synchronize{"hipDeviceSynchronize"};
    static constexpr Symbol<int(Pointer*, std::size_t)> allocate{"hipMalloc"};
    static constexpr Symbol<int(Pointer, const void*, std::size_t)> upload{"hipMemcpyHtoD"};
    static constexpr Symbol<int(void*, Pointer, std::size_t)> download{"hipMemcpyDtoH"};
    static constexpr Symbol<int(Pointer, Pointer, std::size_t, void*)> copy{"hipMemcpyDtoDAsync"};
    static constexpr Symbol<int(void**, const void*)> loadModule{"hipModuleLoadData"};
    static constexpr Symbol<int(void**, void*, const char*)> findKernel{"hipModuleGetFunction"};
    static constexpr Symbol<LaunchFunction> launch{"hipModuleLaunchKernel"};
};

struct HipRtc {
    static constexpr Symbol<const char*(int)> errorText{"hiprtcGetErrorString"};
    static constexpr Symbol<int(void**, const char*, const char*, int, const char**, const char**)>
        create{"hiprtcCreateProgram"};
    static constexpr Symbol<int(void*, int, const char**)> compile{"hiprtcCompileProgram"};
    static constexpr Symbol<int(void*, std::size_t*)> logSize{"hiprtcGetProgramLogSize"};
    static constexpr Symbol<int(void*, char*)> log{"hiprtcGetProgramLog"};
    static constexpr Symbol<int(void*, std::size_t*)> codeSize{"hiprtcGetCodeSize"};
    static constexpr Symbol<int(void*, char*)> code{"hiprtcGetCode"};
};

} // namespace shakedown::probe
