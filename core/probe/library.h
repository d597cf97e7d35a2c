// A driver library loaded at run time, so that building Shakedown needs no SDK.
#pragma once

#include <string>

namespace shakedown::probe {

/// Never unloaded: drivers start threads that do not expect it.
class Library {
public:
    /// Throws `whenAbsent` with the loader's reason if the library cannot be loaded.
    Library(const char* name, const std::string& whenAbsent);

    template <typename Function>
    [[nodiscard]] Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    [[nodiscard]] void* symbol(const char* name) const;

    void* m_handle;
};

} // namespace shakedown::probe
