// A driver library loaded at run time, so that building Shakedown needs no SDK.
#pragma once

#include <stdexcept>
#include <string>

namespace shakedown::probe {

/// A driver's function as we declare it. Tests compare each with the vendor's header.
template <typename Function>
struct Symbol {
    const char* name;
};

/// Never unloaded: drivers start threads that do not expect it.
class Library {
public:
    struct Names {
        const char* posix;
        const char* windows;
    };

    /// Throws `whenAbsent` with the loader's reason if the library cannot be loaded.
    Library(const Names& names, const std::string& whenAbsent);

    template <typename Function>
    [[nodiscard]] Function* function(const char* name) const {
        void* found = symbol(name);
        if (found == nullptr) {
            throw std::runtime_error(std::string("The driver is too old: it has no ") + name);
        }
        return reinterpret_cast<Function*>(found);
    }

    template <typename Function>
    [[nodiscard]] Function* function(Symbol<Function> declared) const {
        return function<Function>(declared.name);
    }

    [[nodiscard]] bool has(const char* name) const { return symbol(name) != nullptr; }

private:
    [[nodiscard]] void* symbol(const char* name) const;

    void* m_handle = nullptr;
};

} // namespace shakedown::probe
