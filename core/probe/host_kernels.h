// The kernels in plain C++.
#pragma once

#include "compute_api.h"

#include <algorithm>
#include <numeric>

namespace shakedown::probe {

/// The pointers take the place of the launch's buffers.
inline void runOnHost(const Launch& launch, const float* a, const float* b, float* out) {
    const std::size_t count = launch.count;
    const std::size_t threads = std::min(std::size_t{launch.groups} * groupSize,
                                         launch.kernel == Kernel::Matmul ? count * count : count);
    switch (launch.kernel) {
    case Kernel::Saxpy:
        std::transform(a, a + threads, b, out,
                       [&](float x, float y) { return launch.scale * x + y; });
        break;
    case Kernel::Sum:
        for (std::size_t i = 0; i < threads; i += groupSize) {
            out[i / groupSize] = std::accumulate(a + i, a + std::min(i + groupSize, threads), 0.0F);
        }
        break;
    case Kernel::Matmul:
        for (std::size_t i = 0; i < threads; ++i) {
            const float* row = a + i / count * count;
            const float* column = b + i % count;
            float total = 0;
            for (std::size_t k = 0; k < count; ++k) {
                total += row[k] * column[k * count];
            }
            out[i] = total;
        }
        break;
    }
}

} // namespace shakedown::probe
