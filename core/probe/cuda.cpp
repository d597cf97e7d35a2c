// CUDA through the driver API. Each call's argument types are those of its declaration in cuda.h.
#include "compute_api.h"
#include "kernels.h"
#include "library.h"

#include <array>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <stdexcept>

namespace shakedown::probe {
namespace {

using Handle = void*; // A context, module, function or stream.
using DevicePointer = unsigned long long;
using Uuid = std::array<std::uint8_t, 16>;

/// As CUDA_VISIBLE_DEVICES takes it.
std::string textOf(const Uuid& uuid) {
    std::ostringstream text;
    text << "GPU" << std::hex << std::setfill('0');
    for (std::size_t i = 0; i < uuid.size(); ++i) {
        const bool startsGroup = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        text << (startsGroup ? "-" : "") << std::setw(2) << int{uuid.at(i)};
    }
    return text.str();
}

class Cuda final : public ComputeApi {
public:
    Cuda() { call("cuInit", 0U); }

    std::vector<DeviceInfo> devices() override {
        int version = 0;
        int count = 0;
        call("cuDriverGetVersion", &version);
        call("cuDeviceGetCount", &count);
        const std::string driver =
            "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
        std::vector<DeviceInfo> found;
        for (int index = 0; index < count; ++index) {
            std::array<char, 256> name{};
            Uuid uuid{};
            call("cuDeviceGetName", name.data(), static_cast<int>(name.size()), deviceAt(index));
            // Only the second version, from CUDA 11.4, tells the slices of a MIG card apart.
            call(version >= 11040 ? "cuDeviceGetUuid_v2" : "cuDeviceGetUuid", &uuid,
                 deviceAt(index));
            std::string id = textOf(uuid);
            if (std::string(name.data()).find(" MIG ") != std::string::npos) {
                id.replace(0, 3, "MIG");
            }
            found.push_back({.name = name.data(), .driver = driver, .uuid = id});
        }
        return found;
    }

    void open(std::size_t index) override {
        Handle context = nullptr;
        call("cuDevicePrimaryCtxRetain", &context, deviceAt(static_cast<int>(index)));
        call("cuCtxSetCurrent", context);
    }

    void saxpy(float a, const Floats& x, Floats& y) override {
        Handle module = nullptr;
        Handle kernel = nullptr;
        call("cuModuleLoadData", &module, static_cast<const void*>(saxpyPtx));
        call("cuModuleGetFunction", &kernel, module, "saxpy");
        DevicePointer deviceX = upload(x);
        DevicePointer deviceY = upload(y);
        auto count = static_cast<unsigned>(x.size());
        std::array<void*, 4> arguments{&a, &deviceX, &deviceY, &count};
        constexpr unsigned block = 256;
        call("cuLaunchKernel", kernel, (count + block - 1) / block, 1U, 1U, block, 1U, 1U, 0U,
             Handle{}, arguments.data(), static_cast<void**>(nullptr));
        call("cuCtxSynchronize");
        call("cuMemcpyDtoH_v2", static_cast<void*>(y.data()), deviceY, y.size() * sizeof(float));
    }

private:
    template <typename... Arguments>
    void call(const char* name, Arguments... arguments) const {
        if (const int result = m_driver.function<int(Arguments...)>(name)(arguments...)) {
            const char* meaning = nullptr;
            m_driver.function<int(int, const char**)>("cuGetErrorString")(result, &meaning);
            throw std::runtime_error(std::string(name) + " failed with error " +
                                     std::to_string(result) + ": " +
                                     (meaning != nullptr ? meaning : "unknown"));
        }
    }

    [[nodiscard]] int deviceAt(int index) const {
        int device = 0;
        call("cuDeviceGet", &device, index);
        return device;
    }

    [[nodiscard]] DevicePointer upload(const Floats& values) const {
        const std::size_t bytes = values.size() * sizeof(float);
        DevicePointer pointer = 0;
        call("cuMemAlloc_v2", &pointer, bytes);
        call("cuMemcpyHtoD_v2", pointer, static_cast<const void*>(values.data()), bytes);
        return pointer;
    }

    Library m_driver{{"libcuda.so.1", "nvcuda.dll"}, "No NVIDIA driver is installed"};
};

} // namespace

std::unique_ptr<ComputeApi> loadCuda() {
    return std::make_unique<Cuda>();
}

} // namespace shakedown::probe
