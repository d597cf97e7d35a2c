#include "library.h"

#include <dlfcn.h>

namespace shakedown::probe {

const char* Library::choose(const Names& names) {
    return names.posix;
}

Library::Attempt Library::load(const std::filesystem::path& file) {
    if (void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
        return {.handle = handle};
    }
    // When a dependency is what is missing, the text names that instead.
    const std::string reason = dlerror();
    return {.absent = reason.find(file.string() + ": ") != std::string::npos &&
                      reason.find("No such file") != std::string::npos,
            .reason = reason};
}

void* Library::symbol(const char* name) const {
    return dlsym(m_handle, name);
}

} // namespace shakedown::probe
