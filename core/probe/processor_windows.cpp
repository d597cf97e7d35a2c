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
    MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&memory);
    return {.name = registryText(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                                 "ProcessorNameString"),
            .driver =
                "Windows build " + registryText(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)",
                                                "CurrentBuildNumber"),
            .architecture =
                registryText(R"(SYSTEM\CurrentControlSet\Control\Session Manager\Environment)",
                             "PROCESSOR_ARCHITECTURE"),
            .memory = memory.ullTotalPhys};
}

} // namespace shakedown::probe
