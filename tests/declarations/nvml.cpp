// Compiles only if the probe declares what nvml.h does.
#include "probe/nvidia_management.h"
#include "same_call.h"

#include <cstddef>
#include <cstdio>

#ifdef HEADER_FOUND
#include <nvml.h>

using namespace shakedown::probe;

static_assert(NVML_SUCCESS == 0);
static_assert(Nvml::versionSize == NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE);

static_assert(Nvml::powerCap == nvmlClocksEventReasonSwPowerCap);
static_assert(Nvml::hardwareSlowdown == nvmlClocksThrottleReasonHwSlowdown);
static_assert(Nvml::softwareThermal == nvmlClocksEventReasonSwThermalSlowdown);
static_assert(Nvml::hardwareThermal == nvmlClocksThrottleReasonHwThermalSlowdown);
static_assert(Nvml::powerBrake == nvmlClocksThrottleReasonHwPowerBrakeSlowdown);
static_assert(offsetof(Nvml::Utilization, gpu) == offsetof(nvmlUtilization_t, gpu));

SAME_CALL(Nvml::device, nvmlDeviceGetHandleByPciBusId);
SAME_CALL(Nvml::utilization, nvmlDeviceGetUtilizationRates);
SAME_CALL(Nvml::clockReasons, nvmlDeviceGetCurrentClocksEventReasons);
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
