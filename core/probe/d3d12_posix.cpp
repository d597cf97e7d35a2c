#include "compute_api.h"

#include <stdexcept>

namespace shakedown::probe {

std::unique_ptr<ComputeApi> loadD3d12() {
    throw std::runtime_error("Direct3D 12 exists only on Windows");
}

} // namespace shakedown::probe
