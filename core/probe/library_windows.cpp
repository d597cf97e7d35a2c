#include "library.h"

#include <windows.h>

namespace shakedown::probe {

const char* Library::choose(const Names& names) {
    return names.windows;
}

Library::Attempt Library::load(const std::filesystem::path& file) {
    // The library's own folder, or none, takes the place of the working folder in the search.
    SetDllDirectoryW(file.parent_path().c_str());
    if (const HMODULE handle = LoadLibraryW(file.c_str())) {
        return {.handle = handle};
    }
    const DWORD error = GetLastError();
    return {.absent = error == ERROR_MOD_NOT_FOUND,
            .reason = "loading " + file.string() + " failed with error " + std::to_string(error)};
}

void* Library::symbol(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(m_handle), name));
}

} // namespace shakedown::probe
