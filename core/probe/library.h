// A driver library loaded at run time, so that building Shakedown needs no SDK.
#pragma once

#include "unusable.h"

#include <filesystem>
#include <vector>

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

    /// The first of these names or paths that loads. Throws likewise.
    static Library firstOf(const std::vector<std::filesystem::path>& files,
                           const std::string& whenAbsent);

    /// The one for this system.
    static const char* choose(const Names& names);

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

    /// As it was asked for.
    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }

private:
    struct Attempt {
        void* handle = nullptr;
        bool absent = false; ///< As against present, and broken.
        std::string reason;
    };

    Library(void* handle, std::filesystem::path file) : m_handle(handle), m_file(std::move(file)) {}

    static Attempt load(const std::filesystem::path& file);
    [[nodiscard]] void* symbol(const char* name) const;

    void* m_handle = nullptr;
    std::filesystem::path m_file;
};

} // namespace shakedown::probe
