#include "compute_api.h"
#include "processor.h"

#include <algorithm>

namespace shakedown::probe {
namespace {

class Cpu final : public ComputeApi {
public:
    std::vector<DeviceInfo> devices() override { return {thisProcessor()}; }

    void open(std::size_t /*index*/) override {} // This process already runs on it.

    void saxpy(float a, const Floats& x, Floats& y) override {
        std::ranges::transform(x, y, y.begin(), [a](float xi, float yi) { return a * xi + yi; });
    }
};

} // namespace

std::unique_ptr<ComputeApi> loadCpu() {
    return std::make_unique<Cpu>();
}

} // namespace shakedown::probe
