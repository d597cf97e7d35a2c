#include "smoke.h"

#include <chrono>
#include <functional>
#include <stdexcept>

namespace shakedown::probe {
namespace {

Check timed(const std::string& name, const std::function<std::string()>& work) {
    const auto start = std::chrono::steady_clock::now();
    Check check{.name = name};
    try {
        check.detail = work();
        check.passed = true;
    } catch (const std::exception& failure) {
        check.detail = failure.what();
    }
    check.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return check;
}

std::string openDevice(ComputeApi& api, std::size_t index) {
    const std::vector<DeviceInfo> devices = api.devices();
    if (index >= devices.size()) {
        throw std::runtime_error("There is no device " + std::to_string(index));
    }
    api.open(index);
    return devices[index].name + ", " + devices[index].driver;
}

/// The inputs are small whole numbers, so a float result is exact and integers are the reference.
/// Every element must change, and the count is no multiple of a block, to reach the last threads.
std::string runKernel(ComputeApi& api) {
    constexpr int count = 100'003;
    constexpr int a = 3;
    const auto xAt = [](int i) {
        return 1 + i % 1009;
    };
    const auto yAt = [](int i) {
        return i;
    };
    Floats x;
    Floats y;
    for (int i = 0; i < count; ++i) {
        x.push_back(static_cast<float>(xAt(i)));
        y.push_back(static_cast<float>(yAt(i)));
    }
    api.saxpy(a, x, y);
    for (int i = 0; i < count; ++i) {
        if (const int expected = a * xAt(i) + yAt(i); y[i] != static_cast<float>(expected)) {
            throw std::runtime_error("Element " + std::to_string(i) + " is " +
                                     std::to_string(y[i]) + "; the CPU gives " +
                                     std::to_string(expected));
        }
    }
    return "All " + std::to_string(count) + " results equal the CPU's integer arithmetic";
}

} // namespace

std::vector<Check> runSmokeChecks(ComputeApi& api, std::size_t index) {
    std::vector<Check> checks{timed("Open the device", [&] { return openDevice(api, index); })};
    if (checks.back().passed) {
        checks.push_back(timed("Run a kernel", [&] { return runKernel(api); }));
    }
    return checks;
}

} // namespace shakedown::probe
