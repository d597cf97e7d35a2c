// Each card or processor once, with the APIs that reach it.
#pragma once

#include "hardware/devices.h"

namespace shakedown {

struct PhysicalDevice {
    std::vector<Target> views; ///< One for each API, and never empty.

    [[nodiscard]] const Target& first() const { return views.front(); }

    /// "NVIDIA H100", "llvmpipe (software)".
    [[nodiscard]] QString title() const;

    /// "sm_90 · 79.1 GiB", from whichever API tells.
    [[nodiscard]] QString summary() const;
};

/// Joins devices by UUID, PCI address or LUID, never by name: two cards may be twins. The CPU comes
/// first, and software devices last.
std::vector<PhysicalDevice> physicalDevices(const std::vector<ApiDevices>& apis);

} // namespace shakedown
