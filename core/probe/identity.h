// The text of a device's identifiers. It is the same on every API, so that one card can be matched.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace shakedown::probe {

constexpr std::uint32_t nvidiaVendorId = 0x10de;
constexpr std::uint32_t amdVendorId = 0x1002;
constexpr std::uint32_t intelVendorId = 0x8086;

/// Two lower-case digits for each byte, in memory order. Zeros give no text, here and for a UUID:
/// they identify nothing, and would make two cards look like one.
std::string luidText(std::span<const std::byte> bytes);

/// Grouped 8-4-4-4-12.
std::string uuidText(std::span<const std::byte, 16> bytes);

std::string pciText(unsigned domain, unsigned bus, unsigned device, unsigned function);

/// From a driver's own "domain:bus:device.function". Empty if it is not that.
std::string pciText(const std::string& address);

} // namespace shakedown::probe
