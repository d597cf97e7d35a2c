#include "identity.h"

#include <array>
#include <cstdio>
#include <sstream>

namespace shakedown::probe {

std::string luidText(std::span<const std::byte> bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const std::byte byte : bytes) {
        text += digits[std::to_integer<std::size_t>(byte) / 16];
        text += digits[std::to_integer<std::size_t>(byte) % 16];
    }
    return text.find_first_not_of('0') == std::string::npos ? "" : text;
}

std::string uuidText(std::span<const std::byte, 16> bytes) {
    std::string text = luidText(bytes);
    if (text.empty()) {
        return text;
    }
    for (const std::size_t at : {20U, 16U, 12U, 8U}) {
        text.insert(at, 1, '-');
    }
    return text;
}

std::string pciText(unsigned domain, unsigned bus, unsigned device, unsigned function) {
    std::array<char, 40> text{};
    std::snprintf(text.data(), text.size(), "%04x:%02x:%02x.%x", domain, bus, device, function);
    return text.data();
}

std::string pciText(const std::string& address) {
    std::istringstream text(address);
    std::array<unsigned, 4> parts{};
    char separator = 0;
    text >> std::hex >> parts[0] >> separator >> parts[1] >> separator >> parts[2] >> separator >>
        parts[3];
    return text ? pciText(parts[0], parts[1], parts[2], parts[3]) : std::string();
}

} // namespace shakedown::probe
