// For the few checks that Wine cannot answer as Windows does.
#pragma once

#include "model/platform.h"

#include <QLibrary>

namespace shakedown {

inline bool underWine() {
    return onWindows && QLibrary::resolve("ntdll", "wine_get_version") != nullptr;
}

} // namespace shakedown
