#include "system.h"

#include <windows.h>

namespace shakedown::hooks {

namespace {

struct KeptError {
    DWORD error = GetLastError();
    ~KeptError() { SetLastError(error); }
};

/// Null if unset or empty. Never freed.
const wchar_t* pathIn(const wchar_t* variable) {
    const DWORD size = GetEnvironmentVariableW(variable, nullptr, 0);
    if (size <= 1) {
        return nullptr;
    }
    auto* path = static_cast<wchar_t*>(HeapAlloc(GetProcessHeap(), 0, size * sizeof(wchar_t)));
    const bool read = path != nullptr && GetEnvironmentVariableW(variable, path, size) == size - 1;
    return read ? path : nullptr;
}

/// A driver may still hold a callback, and the last line outlives a Vulkan instance.
bool stayLoaded() {
    HMODULE self = nullptr;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_PIN,
                              reinterpret_cast<const wchar_t*>(&stayLoaded), &self) != 0;
}

[[maybe_unused]] const bool pinned = stayLoaded();
const wchar_t* const tracePath = pathIn(L"SHAKEDOWN_GPU_TRACE");
const wchar_t* const clockPath = pathIn(L"SHAKEDOWN_GPU_CLOCK");

HANDLE openShared(const wchar_t* path, DWORD access, DWORD disposition) {
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
}

} // namespace

bool tracing() {
    return tracePath != nullptr;
}

std::uint64_t clockPosition() {
    if (clockPath == nullptr) {
        return 0;
    }
    const KeptError kept;
    // The size in a folder's listing lags while the file is being written.
    const HANDLE file = openShared(clockPath, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    LARGE_INTEGER size{};
    if (file != INVALID_HANDLE_VALUE) {
        GetFileSizeEx(file, &size);
        CloseHandle(file);
    }
    return static_cast<std::uint64_t>(size.QuadPart);
}

bool appendToTrace(std::string_view line) {
    const KeptError kept;
    // Without the right to write elsewhere, each write goes to the end as it then is.
    const HANDLE file = openShared(tracePath, FILE_APPEND_DATA, OPEN_ALWAYS);
    DWORD written = 0;
    if (file != INVALID_HANDLE_VALUE) {
        WriteFile(file, line.data(), static_cast<DWORD>(line.size()), &written, nullptr);
        CloseHandle(file);
    }
    return written > 0;
}

void* loadCupti() {
    const KeptError kept;
    const wchar_t* path = pathIn(L"SHAKEDOWN_CUPTI");
    if (path == nullptr) {
        return nullptr;
    }
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode); // A damaged file must not open a dialog.
    const HMODULE library = LoadLibraryExW(path, nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    SetThreadErrorMode(mode, nullptr);
    return library;
}

void* symbolOf(void* library, const char* name) {
    const KeptError kept;
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

} // namespace shakedown::hooks
