#include "directml.h"

#include "d3d12_adapters.h"

#include <array>

namespace shakedown::probe {

// MinGW has no DirectML.h, so the little that is needed of it is declared here. The interface must
// have external linkage, or the compiler may conclude that nothing implements it.

/// IDMLDevice, as far as its first method of its own.
struct DirectMlDevice : IUnknown {
    virtual HRESULT STDMETHODCALLTYPE getPrivateData(REFGUID, UINT*, void*) = 0;
    virtual HRESULT STDMETHODCALLTYPE setPrivateData(REFGUID, UINT, const void*) = 0;
    virtual HRESULT STDMETHODCALLTYPE setPrivateDataInterface(REFGUID, IUnknown*) = 0;
    virtual HRESULT STDMETHODCALLTYPE setName(PCWSTR) = 0;
    virtual HRESULT STDMETHODCALLTYPE checkFeatureSupport(int feature, UINT querySize,
                                                          const void* query, UINT answerSize,
                                                          void* answer) = 0;
};

namespace {

using CreateDevice = HRESULT WINAPI(ID3D12Device*, int flags, REFIID, void**);
constexpr IID deviceInterface{
    0x6dbd6437, 0x96fd, 0x423f, {0xa9, 0x8c, 0xae, 0x5e, 0x7c, 0x2a, 0x57, 0x3f}};
constexpr int featureLevels = 1; // DML_FEATURE_FEATURE_LEVELS

struct LevelsQuery {
    UINT count;
    const int* levels;
};

std::string fileVersion(HMODULE library) {
    std::vector<wchar_t> path(32768);
    GetModuleFileNameW(library, path.data(), static_cast<DWORD>(path.size()));
    DWORD unused = 0;
    const DWORD size = GetFileVersionInfoSizeW(path.data(), &unused);
    std::vector<std::byte> block(size);
    void* found = nullptr;
    UINT length = 0;
    if (size == 0 || GetFileVersionInfoW(path.data(), 0, size, block.data()) == FALSE ||
        VerQueryValueW(block.data(), L"\\", &found, &length) == FALSE ||
        length < sizeof(VS_FIXEDFILEINFO)) {
        return "unknown version";
    }
    const auto* fixed = static_cast<const VS_FIXEDFILEINFO*>(found);
    return versionText(std::uint64_t{fixed->dwFileVersionMS} << 32 | fixed->dwFileVersionLS);
}

std::string featureLevel(HMODULE library, ID3D12Device& device) {
    void* const create = reinterpret_cast<void*>(GetProcAddress(library, "DMLCreateDevice"));
    if (create == nullptr) {
        return "unusable: it has no DMLCreateDevice";
    }
    ComPtr<DirectMlDevice> directMl;
    const HRESULT created = reinterpret_cast<CreateDevice*>(create)(
        &device, 0, deviceInterface, reinterpret_cast<void**>(directMl.GetAddressOf()));
    if (FAILED(created)) {
        return "unusable on this device: " + resultText(created);
    }
    constexpr std::array levels{0x1000, 0x2000, 0x2100, 0x3000, 0x3100, 0x4000, 0x4100, 0x5000,
                                0x5100, 0x5200, 0x6000, 0x6100, 0x6200, 0x6300, 0x6400};
    const LevelsQuery query{static_cast<UINT>(levels.size()), levels.data()};
    int highest = 0;
    const HRESULT asked = directMl->checkFeatureSupport(featureLevels, sizeof(query), &query,
                                                        sizeof(highest), &highest);
    if (FAILED(asked)) { // The first release does not know the question.
        return "feature level unknown: " + resultText(asked);
    }
    return "feature level " + std::to_string(highest >> 12) + "." +
           std::to_string(highest >> 8 & 0xf);
}

} // namespace

std::string describeDirectMl(ID3D12Device& device) {
    SetDllDirectoryW(L""); // Never from the working folder.
    const HMODULE library = LoadLibraryW(L"DirectML.dll");
    if (library == nullptr) {
        const DWORD error = GetLastError();
        return error == ERROR_MOD_NOT_FOUND
                   ? "not installed"
                   : "unusable: loading it failed with error " + std::to_string(error);
    }
    return fileVersion(library) + ", " + featureLevel(library, device);
}

} // namespace shakedown::probe
