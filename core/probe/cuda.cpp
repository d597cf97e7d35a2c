// CUDA through the driver API.
#include "cuda_driver.h"
#include "identity.h"
#include "nvidia_management.h"

namespace shakedown::probe {
namespace {

class Cuda final : public ModuleApi<CudaDriver> {
public:
    Cuda() : ModuleApi({{"libcuda.so.1", "nvcuda.dll"}, "No NVIDIA driver is installed"}) {
        call(CudaDriver::init, 0U);
    }

    std::vector<DeviceInfo> devices() override {
        const std::string release = driverRelease();
        std::vector<DeviceInfo> found;
        for (int index = 0; index < ask(CudaDriver::deviceCount); ++index) {
            found.push_back(describe(ask(CudaDriver::device, index)));
            if (!release.empty()) {
                found.back().facts.emplace_back("Driver version", release);
            }
        }
        return found;
    }

    void open(std::size_t index) override {
        const int device = ask(CudaDriver::device, static_cast<int>(index));
        call(CudaDriver::setContext, ask(CudaDriver::retainContext, device));
    }

private:
    [[nodiscard]] std::string moduleImage() const override { return smokePtx; }

    [[nodiscard]] const char* meaningOf(int error) const override {
        const char* meaning = nullptr;
        driver().function(CudaDriver::errorText)(error, &meaning);
        return meaning;
    }

    [[nodiscard]] DeviceInfo describe(int device) const {
        const int version = ask(CudaDriver::version);
        const std::string runtime =
            "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
        const std::string name = textOf(CudaDriver::name, device);
        // Only the second version, from CUDA 11.4, tells the slices of a MIG card apart.
        const CudaDriver::Uuid uuid =
            ask(version >= 11040 ? CudaDriver::uuid : CudaDriver::uuidBefore11040, device);
        const int capability =
            ask(CudaDriver::attribute, CudaDriver::capabilityMajor, device) * 10 +
            ask(CudaDriver::attribute, CudaDriver::capabilityMinor, device);
        return {.name = name,
                .driver = runtime,
                // As CUDA_VISIBLE_DEVICES takes it.
                .uuid = (name.find(" MIG ") == std::string::npos ? "GPU-" : "MIG-") +
                        uuidText(std::as_bytes(std::span(uuid))),
                .architecture = "sm_" + std::to_string(capability),
                .memory = ask(CudaDriver::totalMemory, device),
                .runtime = runtime,
                .pci = pciText(textOf(CudaDriver::pciAddress, device)),
                .luid = luidOf(device),
                .vendorId = nvidiaVendorId};
    }

    /// Only a device under Windows' display driver model has one.
    [[nodiscard]] std::string luidOf(int device) const {
        std::array<char, 8> luid{};
        unsigned nodes = 0;
        const bool answered = driver().has(CudaDriver::luid.name) &&
                              driver().function(CudaDriver::luid)(luid.data(), &nodes, device) == 0;
        return answered ? luidText(std::as_bytes(std::span(luid))) : "";
    }
};

} // namespace

std::unique_ptr<ComputeApi> loadCuda() {
    return std::make_unique<Cuda>();
}

} // namespace shakedown::probe
