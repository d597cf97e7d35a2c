#include "library.h"

#include <windows.h>

#include <stdexcept>

namespace shakedown::probe {

Library::Library(const Names& names, const std::string& whenAbsent) {
    SetDllDirectoryA(""); // A driver never comes from the working folder.
    m_handle = LoadLibraryA(names.windows);
    if (m_handle == nullptr) {
        const DWORD error = GetLastError();
        throw std::runtime_error(whenAbsent + " (loading " + names.windows + " failed with error " +
                                 std::to_string(error) + ")");
    }
}

void* Library::symbol(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(m_handle), name));
}

} // namespace shakedown::probe
