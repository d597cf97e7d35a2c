#include "d3d12_adapters.h"

#include "d3d12_wine.h"
#include "directml.h"
#include "identity.h"
#include "unusable.h"
#include "vulkan_loader.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace shakedown::probe {
namespace {

std::string utf8(const wchar_t* text) {
    std::array<char, 512> bytes{}; // An adapter's name is at most 128 UTF-16 units.
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes.data(), static_cast<int>(bytes.size()) - 1,
                        nullptr, nullptr);
    return bytes.data();
}

/// Runtimes refuse a question about a level or a model that is newer than they are, so these two
/// ask from the newest down. The numbers are spelt out because MinGW's headers end earlier.
std::string featureLevel(ID3D12Device& device) {
    for (const int number : {0xc200, 0xc100, 0xc000, 0xb100, 0xb000}) {
        const auto level = static_cast<D3D_FEATURE_LEVEL>(number);
        D3D12_FEATURE_DATA_FEATURE_LEVELS levels{.NumFeatureLevels = 1,
                                                 .pFeatureLevelsRequested = &level};
        if (SUCCEEDED(device.CheckFeatureSupport(D3D12_FEATURE_FEATURE_LEVELS, &levels,
                                                 sizeof(levels))) &&
            levels.MaxSupportedFeatureLevel == level) {
            return std::to_string(number >> 12) + "_" + std::to_string(number >> 8 & 0xf);
        }
    }
    return "unknown";
}

std::string shaderModel(ID3D12Device& device) {
    for (const int number : {0x69, 0x68, 0x67, 0x66, 0x65, 0x64, 0x63, 0x62, 0x61, 0x60, 0x51}) {
        D3D12_FEATURE_DATA_SHADER_MODEL model{static_cast<D3D_SHADER_MODEL>(number)};
        if (SUCCEEDED(
                device.CheckFeatureSupport(D3D12_FEATURE_SHADER_MODEL, &model, sizeof(model)))) {
            const int highest = model.HighestShaderModel;
            return std::to_string(highest >> 4) + "." + std::to_string(highest & 0xf);
        }
    }
    return "unknown";
}

bool sharesSystemMemory(ID3D12Device& device) {
    D3D12_FEATURE_DATA_ARCHITECTURE layout{};
    return SUCCEEDED(
               device.CheckFeatureSupport(D3D12_FEATURE_ARCHITECTURE, &layout, sizeof(layout))) &&
           layout.UMA != FALSE;
}

/// On a machine with no display driver, the primary adapter is WARP without the software flag.
bool isWarp(const DXGI_ADAPTER_DESC1& about) {
    return (about.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0 ||
           (about.VendorId == 0x1414 && about.DeviceId == 0x8c);
}

/// Wine can be set to hide its exports from ntdll, but its Direct3D 12 needs winevulkan.
bool runsOnWine() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr ||
           GetModuleHandleW(L"winevulkan.dll") != nullptr;
}

std::vector<DeviceInfo> vulkanDevicesIfAny() {
    try {
        return VulkanLoader().describeDevices();
    } catch (const std::runtime_error&) {
        return {};
    }
}

} // namespace

std::string resultText(HRESULT result) {
#define NAMED(value) std::pair<HRESULT, const char*>(value, #value)
    const std::array names{
        NAMED(E_FAIL),
        NAMED(E_INVALIDARG),
        NAMED(E_NOINTERFACE),
        NAMED(E_NOTIMPL),
        NAMED(E_OUTOFMEMORY),
        NAMED(DXGI_ERROR_DEVICE_HUNG),
        NAMED(DXGI_ERROR_DEVICE_REMOVED),
        NAMED(DXGI_ERROR_DEVICE_RESET),
        NAMED(DXGI_ERROR_DRIVER_INTERNAL_ERROR),
        NAMED(DXGI_ERROR_INVALID_CALL),
        NAMED(DXGI_ERROR_UNSUPPORTED),
    };
#undef NAMED
    std::ostringstream number;
    number << "0x" << std::hex << static_cast<std::uint32_t>(result);
    const auto found = std::ranges::find(names, result, &decltype(names)::value_type::first);
    return found == names.end() ? number.str() : found->second + (" (" + number.str() + ")");
}

void checkResult(HRESULT result, const char* doing) {
    if (FAILED(result)) {
        throw std::runtime_error(std::string(doing) + " failed with " + resultText(result));
    }
}

std::string versionText(std::uint64_t version) {
    std::string text;
    for (const int shift : {48, 32, 16, 0}) {
        text += std::to_string(version >> shift & 0xffff) + (shift > 0 ? "." : "");
    }
    return text;
}

std::vector<Adapter> findAdapters(const Library& d3d12) {
    const Library dxgi({nullptr, "dxgi.dll"}, "This Windows has no DXGI");
    ComPtr<IDXGIFactory1> factory;
    checkResult(
        dxgi.function<decltype(CreateDXGIFactory1)>("CreateDXGIFactory1")(IID_PPV_ARGS(&factory)),
        "Looking for display adapters");
    const auto createDevice = d3d12.function<decltype(D3D12CreateDevice)>("D3D12CreateDevice");

    std::vector<Adapter> usable;
    std::string refusals;
    for (UINT index = 0;; ++index) {
        Adapter adapter;
        const HRESULT listed = factory->EnumAdapters1(index, &adapter.dxgi);
        if (listed == DXGI_ERROR_NOT_FOUND) {
            break;
        }
        checkResult(listed, "Listing display adapters");
        const HRESULT created =
            createDevice(adapter.dxgi.Get(), D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&adapter.device));
        if (SUCCEEDED(created)) {
            usable.push_back(adapter);
        } else {
            refusals += (refusals.empty() ? "adapter " : "; adapter ") + std::to_string(index) +
                        " gives " + resultText(created);
        }
    }
    if (usable.empty()) {
        throw Unusable(Symptom::NoDevice, refusals);
    }
    return usable;
}

DeviceInfo describe(const Adapter& adapter) {
    ID3D12Device& device = *adapter.device.Get();
    DXGI_ADAPTER_DESC1 about{};
    checkResult(adapter.dxgi->GetDesc1(&about), "Describing an adapter");
    LARGE_INTEGER driver{};
    const bool hasVersion =
        SUCCEEDED(adapter.dxgi->CheckInterfaceSupport(__uuidof(IDXGIDevice), &driver));
    const DeviceInfo info{
        .name = utf8(about.Description),
        .driver = hasVersion ? versionText(static_cast<std::uint64_t>(driver.QuadPart)) : "unknown",
        .software = isWarp(about),
        .memory = about.DedicatedVideoMemory +
                  (sharesSystemMemory(device) ? about.SharedSystemMemory : 0),
        .runtime = "Direct3D 12, feature level " + featureLevel(device) + ", shader model " +
                   shaderModel(device),
        .luid = luidText(std::as_bytes(std::span(&about.AdapterLuid, 1))),
        .vendorId = about.VendorId,
        .deviceId = about.DeviceId,
        .facts = {{"DirectML", describeDirectMl(device)}}};
    return runsOnWine() ? behindWine(info, vulkanDevicesIfAny()) : info;
}

} // namespace shakedown::probe
