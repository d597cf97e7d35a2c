#include "processor.h"

#include <windows.h>

#include <array>

namespace shakedown::probe {
namespace {

std::string registryText(const char* key, const char* name) {
    std::array<char, 256> text{};
    auto size = static_cast<DWORD>(text.size());
    const auto result =
        RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size);
    return result == ERROR_SUCCESS ? text.data() : "unknown";
}

} // namespace

DeviceInfo thisProcessor() {
    return {.name = registryText(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                                 "ProcessorNameString"),
            .driver =
                "Windows build " + registryText(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)",
                                                "CurrentBuildNumber")};
}

} // namespace shakedown::probe
