#include "compute_api.h"
#include "unusable.h"

namespace shakedown::probe {

std::unique_ptr<ComputeApi> loadD3d12() {
    throw Unusable(Symptom::OtherSystem, "Direct3D 12 exists only on Windows");
}

} // namespace shakedown::probe
