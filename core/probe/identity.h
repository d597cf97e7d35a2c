// The text of a device's identifiers. It is the same on every API, so that one card can be matched.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace shakedown::probe {

constexpr std::uint32_t nvidiaVendorId = 0x10de;
constexpr std::uint32_t amdVendorId = 0x1002;

/// Two lower-case digits for each byte, in memory order: the form of a LUID.
std::string hexText(std::span<const std::byte> bytes);

/// Grouped 8-4-4-4-12.
std::string uuidText(std::span<const std::byte, 16> bytes);

std::string pciText(unsigned domain, unsigned bus, unsigned device, unsigned function);

/// From a driver's own "domain:bus:device.function". Empty if it is not that.
std::string pciText(const std::string& address);

} // namespace shakedown::probe
