// Whether DirectML is installed, and what it can do on a Direct3D 12 device. Windows only.
#pragma once

#include <d3d12.h>

#include <string>

namespace shakedown::probe {

/// "1.8.0.0, feature level 5.0", "not installed", or why it cannot be used.
std::string describeDirectMl(ID3D12Device& device);

} // namespace shakedown::probe
