// What the probe needs of a GPU API. Each API is one file and one line in main.cpp.
// Failures are std::runtime_error, with text for the user.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace shakedown::probe {

struct DeviceInfo {
    std::string name;
    std::string driver;
    std::string uuid;
    bool software = false;
};

using Floats = std::vector<float>;

class ComputeApi {
public:
    ComputeApi() = default;
    ComputeApi(const ComputeApi&) = delete;
    ComputeApi& operator=(const ComputeApi&) = delete;
    virtual ~ComputeApi() = default;

    virtual std::vector<DeviceInfo> devices() = 0;

    /// Creates a context on a device. It lasts as long as the probe, which exits straight after.
    virtual void open(std::size_t index) = 0;

    /// Copies in, runs `y = a * x + y` on the opened device, and copies `y` back.
    virtual void saxpy(float a, const Floats& x, Floats& y) = 0;
};

std::unique_ptr<ComputeApi> loadCpu();
std::unique_ptr<ComputeApi> loadCuda();
std::unique_ptr<ComputeApi> loadOpenCl();

} // namespace shakedown::probe
