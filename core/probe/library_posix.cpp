#include "library.h"

#include <dlfcn.h>

#include <stdexcept>

namespace shakedown::probe {

Library::Library(const char* name, const std::string& whenAbsent)
    : m_handle(dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
    if (m_handle == nullptr) {
        throw std::runtime_error(whenAbsent + " (" + dlerror() + ")");
    }
}

void* Library::symbol(const char* name) const {
    void* found = dlsym(m_handle, name);
    if (found == nullptr) {
        throw std::runtime_error(std::string("The driver is too old: it has no ") + name);
    }
    return found;
}

} // namespace shakedown::probe
