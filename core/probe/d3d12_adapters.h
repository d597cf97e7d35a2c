// The adapters that support Direct3D 12, through libraries opened at run time. Windows only.
#pragma once

#include "compute_api.h"
#include "library.h"

#include <d3d12.h>
#include <dxgi.h>
#include <wrl/client.h>

namespace shakedown::probe {

using Microsoft::WRL::ComPtr;

/// "DXGI_ERROR_DEVICE_HUNG (0x887a0006)", or only the number.
std::string resultText(HRESULT result);

/// Throws, naming the result, if it is a failure.
void checkResult(HRESULT result, const char* doing);

/// "31.0.15.5123", from four fields of 16 bits.
std::string versionText(std::uint64_t version);

struct Adapter {
    ComPtr<IDXGIAdapter1> dxgi;
    ComPtr<ID3D12Device> device;
};

/// In DXGI's order. Never empty: it throws the reason instead.
std::vector<Adapter> findAdapters(const Library& d3d12);

DeviceInfo describe(const Adapter& adapter);

} // namespace shakedown::probe
