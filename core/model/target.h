// The hardware that a run is built for and tested on.
#pragma once

#include "model/names.h"

#include <QString>

namespace shakedown {

enum class Api { Cpu, Cuda, OpenCl };

constexpr auto namesOf(Api /*tag*/) {
    return std::array{"cpu", "cuda", "opencl"};
}

struct Target {
    QString id; ///< `cpu`, `cuda:0`, `opencl:1`.
    Api api = Api::Cpu;
    int index = 0; ///< Among the API's devices, in the driver's order.
    QString device;
    QString driver;
    QString uuid;          ///< Where the driver gives one.
    bool software = false; ///< A CPU stands in for the GPU, as with PoCL.
};

QString titleOf(Api api);

/// "NVIDIA H100 · CUDA".
QString titleOf(const Target& target);

} // namespace shakedown
