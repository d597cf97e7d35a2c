// Compiles only if the probe declares what nvml.h does.
#include "probe/cuda_driver.h"
#include "same_call.h"

#include <cstdio>

#ifdef HEADER_FOUND
#include <nvml.h>

using namespace shakedown::probe;

static_assert(NVML_SUCCESS == 0);
static_assert(Nvml::versionSize == NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE);

SAME_CALL(Nvml::init, nvmlInit);
SAME_CALL(Nvml::driverVersion, nvmlSystemGetDriverVersion);
SAME_CALL(Nvml::shutdown, nvmlShutdown);

int main() {
    std::puts("The declarations agree with nvml.h.");
}
#else
int main() {
    std::puts("CMake did not find nvml.h.");
    return declarations::skipped;
}
#endif
