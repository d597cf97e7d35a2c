#include "library.h"

#include <dlfcn.h>

#include <stdexcept>

namespace shakedown::probe {

Library::Library(const Names& names, const std::string& whenAbsent)
    : m_handle(dlopen(names.posix, RTLD_NOW | RTLD_LOCAL)) {
    if (m_handle == nullptr) {
        throw std::runtime_error(whenAbsent + " (" + dlerror() + ")");
    }
}

void* Library::symbol(const char* name) const {
    return dlsym(m_handle, name);
}

} // namespace shakedown::probe
