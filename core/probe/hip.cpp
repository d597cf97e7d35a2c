// AMD's devices, through the HIP runtime.
#include "hip_driver.h"
#include "hip_runtime.h"
#include "identity.h"

namespace shakedown::probe {
namespace {

std::string releaseOf(int version) {
    return "HIP " + std::to_string(version / 10'000'000) + "." +
           std::to_string(version / 100'000 % 100);
}

class Hip final : public ModuleApi<HipDriver> {
public:
    // No hipInit: any call initialises, and with no GPU only the count's error says so plainly.
    Hip() : ModuleApi(loadHipRuntime()) {}

    std::vector<DeviceInfo> devices() override {
        std::vector<DeviceInfo> found(ask(HipDriver::deviceCount));
        for (std::size_t index = 0; index < found.size(); ++index) {
            found[index] = describe(static_cast<int>(index));
        }
        return found;
    }

    void open(std::size_t index) override {
        call(HipDriver::setDevice, static_cast<int>(index));
        call(HipDriver::synchronize); // Choosing a device does not yet touch it.
        m_target = chipAt(static_cast<int>(index)).target;
    }

private:
    struct Chip {
        std::string target; ///< With its features: "gfx90a:sramecc+:xnack-".
        std::string luid;
    };

    [[nodiscard]] std::string moduleImage() const override {
        return compileHip(driver(), smokeHip, m_target);
    }

    [[nodiscard]] const char* meaningOf(int error) const override {
        return driver().function(HipDriver::errorText)(error);
    }

    [[nodiscard]] Chip chipAt(int index) const {
        const HipLayout& layout =
            driver().has(HipDriver::rocm6.query.name) ? HipDriver::rocm6 : HipDriver::rocm5;
        HipDriver::Properties properties{};
        call(layout.query, &properties, index);
        const auto bytes = std::as_bytes(std::span(properties.bytes));
        return {.target = &properties.bytes.at(layout.architecture),
                .luid = layout.luid == 0
                            ? ""
                            : luidText(bytes.subspan(layout.luid, HipLayout::luidSize))};
    }

    [[nodiscard]] DeviceInfo describe(int index) const {
        const int device = ask(HipDriver::device, index);
        const int version = ask(HipDriver::driverVersion);
        const Chip chip = chipAt(index);
        const std::string name = textOf(HipDriver::name, device);
        const std::string architecture = chip.target.substr(0, chip.target.find(':'));
        return {.name = name.empty() ? "AMD " + architecture : name,
                .driver = releaseOf(version) + "." + std::to_string(version % 100'000),
                .architecture = architecture,
                .memory = ask(HipDriver::totalMemory, device),
                .runtime = releaseOf(ask(HipDriver::runtimeVersion)),
                .pci = pciText(textOf(HipDriver::pciAddress, index)),
                .luid = chip.luid,
                .vendorId = amdVendorId,
                .facts = {{"Target ID", chip.target}}};
    }

    std::string m_target;
};

} // namespace

std::unique_ptr<ComputeApi> loadHip() {
    return std::make_unique<Hip>();
}

} // namespace shakedown::probe
