// Compiles only if the probe declares what hip_runtime_api.h does.
#include "probe/hip_driver.h"
#include "same_call.h"

#include <cstdio>

#ifdef HEADER_FOUND
#define __HIP_PLATFORM_AMD__
#define __HIP_DISABLE_CPP_FUNCTIONS__ // Overloads have no one type.
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

using namespace shakedown::probe;

static_assert(hipSuccess == 0 && HIPRTC_SUCCESS == 0);
static_assert(HipDriver::noDevice == hipErrorNoDevice);
static_assert(HipDriver::invalidDevice == hipErrorInvalidDevice);
// NOLINTNEXTLINE(misc-redundant-expression): that the two are the same is what is checked
static_assert(HIP_VERSION ==
              HIP_VERSION_MAJOR * 10'000'000 + HIP_VERSION_MINOR * 100'000 + HIP_VERSION_PATCH);

#if HIP_VERSION_MAJOR >= 6
constexpr HipLayout layout = HipDriver::rocm6;
static_assert(layout.luid == offsetof(hipDeviceProp_t, luid));
static_assert(HipLayout::luidSize == sizeof(hipDeviceProp_t::luid));
#else
constexpr HipLayout layout = HipDriver::rocm5;
#endif
static_assert(layout.architecture == offsetof(hipDeviceProp_t, gcnArchName));
static_assert(sizeof(HipDriver::Properties) >= sizeof(hipDeviceProp_t));
static_assert(alignof(HipDriver::Properties) >= alignof(hipDeviceProp_t));
SAME_CALL(layout.query, hipGetDeviceProperties);

SAME_CALL(HipDriver::errorText, hipGetErrorString);
SAME_CALL(HipDriver::deviceCount, hipGetDeviceCount);
SAME_CALL(HipDriver::driverVersion, hipDriverGetVersion);
SAME_CALL(HipDriver::runtimeVersion, hipRuntimeGetVersion);
SAME_CALL(HipDriver::device, hipDeviceGet);
SAME_CALL(HipDriver::name, hipDeviceGetName);
SAME_CALL(HipDriver::totalMemory, hipDeviceTotalMem);
SAME_CALL(HipDriver::pciAddress, hipDeviceGetPCIBusId);
SAME_CALL(HipDriver::setDevice, hipSetDevice);
SAME_CALL(HipDriver::synchronize, hipDeviceSynchronize);
SAME_CALL(HipDriver::allocate, hipMalloc);
SAME_CALL(HipDriver::upload, hipMemcpyHtoD);
SAME_CALL(HipDriver::download, hipMemcpyDtoH);
SAME_CALL(HipDriver::copy, hipMemcpyDtoDAsync);
SAME_CALL(HipDriver::loadModule, hipModuleLoadData);
SAME_CALL(HipDriver::findKernel, hipModuleGetFunction);
SAME_CALL(HipDriver::launch, hipModuleLaunchKernel);

SAME_CALL(HipRtc::errorText, hiprtcGetErrorString);
SAME_CALL(HipRtc::create, hiprtcCreateProgram);
SAME_CALL(HipRtc::compile, hiprtcCompileProgram);
SAME_CALL(HipRtc::logSize, hiprtcGetProgramLogSize);
SAME_CALL(HipRtc::log, hiprtcGetProgramLog);
SAME_CALL(HipRtc::codeSize, hiprtcGetCodeSize);
SAME_CALL(HipRtc::code, hiprtcGetCode);

int main() {
    std::puts("The declarations agree with hip_runtime_api.h.");
}
#else
int main() {
    std::puts("CMake did not find hip_runtime_api.h.");
    return declarations::skipped;
}
#endif
