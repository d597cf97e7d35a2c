// Compiles only if the probe declares what cuda.h does.
#include "probe/cuda_driver.h"
#include "same_call.h"

#include <cstdio>

#ifdef HEADER_FOUND
#include <cuda.h>

using namespace shakedown::probe;

static_assert(CUDA_SUCCESS == 0);
static_assert(CudaDriver::noDevice == CUDA_ERROR_NO_DEVICE);
static_assert(CudaDriver::invalidDevice == CUDA_ERROR_INVALID_DEVICE);
static_assert(CudaDriver::capabilityMajor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(CudaDriver::capabilityMinor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);

SAME_CALL(CudaDriver::init, cuInit);
SAME_CALL(CudaDriver::errorText, cuGetErrorString);
SAME_CALL(CudaDriver::version, cuDriverGetVersion);
SAME_CALL(CudaDriver::deviceCount, cuDeviceGetCount);
SAME_CALL(CudaDriver::device, cuDeviceGet);
SAME_CALL(CudaDriver::name, cuDeviceGetName);
SAME_CALL(CudaDriver::uuid, cuDeviceGetUuid_v2);
SAME_CALL(CudaDriver::luid, cuDeviceGetLuid);
SAME_CALL(CudaDriver::attribute, cuDeviceGetAttribute);
SAME_CALL(CudaDriver::totalMemory, cuDeviceTotalMem);
SAME_CALL(CudaDriver::pciAddress, cuDeviceGetPCIBusId);
SAME_CALL(CudaDriver::retainContext, cuDevicePrimaryCtxRetain);
SAME_CALL(CudaDriver::setContext, cuCtxSetCurrent);
SAME_CALL(CudaDriver::synchronize, cuCtxSynchronize);
SAME_CALL(CudaDriver::allocate, cuMemAlloc);
SAME_CALL(CudaDriver::upload, cuMemcpyHtoD);
SAME_CALL(CudaDriver::download, cuMemcpyDtoH);
SAME_CALL(CudaDriver::copy, cuMemcpyDtoDAsync);
SAME_CALL(CudaDriver::loadModule, cuModuleLoadData);
SAME_CALL(CudaDriver::findKernel, cuModuleGetFunction);
SAME_CALL(CudaDriver::launch, cuLaunchKernel);

// From CUDA 13 the header has only the second version, under both names.
static_assert(declarations::sameCall(CudaDriver::uuidBefore11040,
                                     std::type_identity<decltype(cuDeviceGetUuid)>(),
                                     "cuDeviceGetUuid"));

int main() {
    std::puts("The declarations agree with cuda.h.");
}
#else
int main() {
    std::puts("CMake did not find cuda.h.");
    return declarations::skipped;
}
#endif
