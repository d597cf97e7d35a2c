// What an OpenCL driver tells of a device, including the extensions that identify the card.
#pragma once

#include "compute_api.h"
#include "library.h"

#include <CL/cl.h>

namespace shakedown::probe {

/// Throws unless `result` is success.
void checkOpenCl(cl_int result, std::string_view doing);

DeviceInfo describeOpenClDevice(const Library& loader, cl_device_id device);

} // namespace shakedown::probe
