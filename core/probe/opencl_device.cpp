#include "opencl_device.h"

#include "identity.h"

#include <CL/cl_ext.h>

#include <array>
#include <optional>

namespace shakedown::probe {
namespace {

// NVIDIA answers these under cl_nv_device_attribute_query, but Khronos's header lacks them.
constexpr cl_device_info nvidiaPciBus = 0x4008;
constexpr cl_device_info nvidiaPciSlot = 0x4009;
constexpr cl_device_info nvidiaPciDomain = 0x400a;

/// Empty if the driver has no answer.
template <typename Query, typename Object>
std::string textOf(Query* query, Object object, cl_uint name) {
    std::size_t size = 0;
    query(object, name, 0, nullptr, &size);
    std::vector<char> text(size + 1);
    return query(object, name, size, text.data(), nullptr) == CL_SUCCESS ? text.data() : "";
}

struct Properties {
    decltype(clGetDeviceInfo)* query;
    cl_device_id device;

    template <typename Value>
    [[nodiscard]] std::optional<Value> value(cl_device_info name) const {
        Value found{};
        const cl_int result = query(device, name, sizeof(Value), &found, nullptr);
        return result == CL_SUCCESS ? std::optional(found) : std::nullopt;
    }

    template <typename Value>
    [[nodiscard]] Value required(cl_device_info name) const {
        Value found{};
        checkOpenCl(query(device, name, sizeof(Value), &found, nullptr), "Describing a device");
        return found;
    }

    [[nodiscard]] std::string text(cl_device_info name) const {
        return textOf(query, device, name);
    }

    [[nodiscard]] bool offers(const std::string& extension) const {
        return (text(CL_DEVICE_EXTENSIONS) + ' ').find(extension + ' ') != std::string::npos;
    }
};

void addNvidia(DeviceInfo& info, const Properties& device) {
    const auto major = device.value<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    const auto minor = device.value<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    if (major && minor) {
        info.architecture = "sm_" + std::to_string(*major * 10 + *minor);
    }
    const auto bus = device.value<cl_uint>(nvidiaPciBus);
    const auto slot = device.value<cl_uint>(nvidiaPciSlot);
    if (bus && slot) {
        info.pci = pciText(device.value<cl_uint>(nvidiaPciDomain).value_or(0), *bus & 0xff,
                           *slot >> 3, *slot & 7);
    }
}

/// AMD gives the chip as the device's name, and the product as the board's.
void addAmd(DeviceInfo& info, const Properties& device) {
    if (info.name.starts_with("gfx")) {
        info.architecture = info.name.substr(0, info.name.find(':'));
    }
    if (const std::string board = device.text(CL_DEVICE_BOARD_NAME_AMD); !board.empty()) {
        info.name = board;
    }
    const auto topology = device.value<cl_device_topology_amd>(CL_DEVICE_TOPOLOGY_AMD);
    if (topology && topology->pcie.type == CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD) {
        info.pci = pciText(0, static_cast<cl_uchar>(topology->pcie.bus),
                           static_cast<cl_uchar>(topology->pcie.device),
                           static_cast<cl_uchar>(topology->pcie.function));
    }
    info.deviceId = device.value<cl_uint>(CL_DEVICE_PCIE_ID_AMD).value_or(0);
}

void addKhronos(DeviceInfo& info, const Properties& device) {
    using Uuid = std::array<std::byte, CL_UUID_SIZE_KHR>;
    using Luid = std::array<std::byte, CL_LUID_SIZE_KHR>;
    if (device.offers("cl_khr_device_uuid")) {
        info.uuid = uuidText(device.value<Uuid>(CL_DEVICE_UUID_KHR).value_or(Uuid{}));
        if (device.value<cl_bool>(CL_DEVICE_LUID_VALID_KHR).value_or(CL_FALSE) != CL_FALSE) {
            info.luid = luidText(device.value<Luid>(CL_DEVICE_LUID_KHR).value_or(Luid{}));
        }
    }
    if (device.offers("cl_khr_pci_bus_info")) {
        if (const auto pci = device.value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR)) {
            info.pci = pciText(pci->pci_domain, pci->pci_bus, pci->pci_device, pci->pci_function);
        }
    }
}

} // namespace

void checkOpenCl(cl_int result, std::string_view doing) {
    if (result != CL_SUCCESS) {
        throw std::runtime_error(std::string(doing) + " failed with OpenCL error " +
                                 std::to_string(result));
    }
}

DeviceInfo describeOpenClDevice(const Library& loader, cl_device_id device) {
    const Properties properties{loader.function<decltype(clGetDeviceInfo)>("clGetDeviceInfo"),
                                device};
    const std::string platform =
        textOf(loader.function<decltype(clGetPlatformInfo)>("clGetPlatformInfo"),
               properties.required<cl_platform_id>(CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
    // "OpenCL 3.0", then a space and whatever the vendor likes.
    const std::string version = properties.text(CL_DEVICE_VERSION);
    DeviceInfo info{
        .name = properties.text(CL_DEVICE_NAME),
        .driver = platform + " " + properties.text(CL_DRIVER_VERSION),
        .software = (properties.required<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
        .memory = properties.required<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
        .runtime = version.substr(0, version.find(' ', version.find(' ') + 1)),
        .vendorId = properties.required<cl_uint>(CL_DEVICE_VENDOR_ID)};
    if (properties.offers("cl_nv_device_attribute_query")) {
        addNvidia(info, properties);
    }
    if (properties.offers("cl_amd_device_attribute_query")) {
        addAmd(info, properties);
    }
    addKhronos(info, properties); // Last, as its PCI address always has the domain.
    return info;
}

} // namespace shakedown::probe
