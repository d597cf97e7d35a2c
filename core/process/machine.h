// How much work this machine can take at once.
#pragma once

#include <QtGlobal>

#include <algorithm>

namespace shakedown {

struct Capacity {
    int cores = 1;
    qint64 freeBytes = 0; ///< 0 when unknown.

    /// One job a core, unless compilers of 1.5 GB each would not fit in memory.
    [[nodiscard]] int compileJobs() const {
        constexpr qint64 bytesPerCompiler = 1536LL << 20;
        const qint64 fit = freeBytes > 0 ? freeBytes / bytesPerCompiler : cores;
        return static_cast<int>(std::clamp<qint64>(fit, 1, cores));
    }
};

/// What this process may use, container limits included.
Capacity machineCapacity();

/// All of it, in use or not, in bytes.
qint64 machineMemory();

} // namespace shakedown
