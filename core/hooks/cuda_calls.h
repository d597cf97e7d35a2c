// Which calls of CUDA's driver API give the device work. They are told by name, as every release
// adds variants.
#pragma once

#include <initializer_list>
#include <string_view>

namespace shakedown::hooks {

/// CUPTI numbers the calls from 1. CUDA 13.0 has about 800.
constexpr unsigned cudaCallLimit = 4096;

constexpr bool isCudaWork(std::string_view call) {
    for (const char* start :
         {"cuLaunch", "cuGraphLaunch", "cuMemcpy", "cuMemset", "cu64Memcpy", "cu64Memset"}) {
        if (call.starts_with(start)) {
            return !call.starts_with("cuLaunchHostFunc");
        }
    }
    return false;
}

} // namespace shakedown::hooks
