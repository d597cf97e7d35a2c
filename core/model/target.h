// The hardware that a run is built for and tested on.
#pragma once

#include "model/command.h"
#include "model/names.h"

namespace shakedown {

enum class Api { Cpu, Cuda, OpenCl, Hip, Vulkan, D3d12 };

constexpr auto namesOf(Api /*tag*/) {
    return std::array{"cpu", "cuda", "opencl", "hip", "vulkan", "d3d12"};
}

/// How programs are kept to one device.
struct Pin {
    Variables environment;
    int index = 0;  ///< The device's, among those that stay visible.
    int others = 0; ///< Devices that could not be hidden.
};

struct Target {
    QString id; ///< A saved target's name, or its device's id: `cpu`, `cuda:0`, `opencl:1`.
    Api api = Api::Cpu;
    int index = 0; ///< Among the API's devices, in the driver's order.
    QString device;
    QString driver;
    QString uuid;          ///< Where the driver gives one, as with all that follows `software`.
    bool software = false; ///< A CPU stands in for the GPU, as with PoCL.
    QString architecture;  ///< `sm_90`, `gfx1100`, `x86-64-v3`.
    qint64 memory = 0;     ///< Bytes.
    QString runtime;       ///< The newest that the driver supports.
    QString pci;
    QString luid;
    quint32 vendorId = 0;
    quint32 productId = 0;
    QMap<QString, QString> facts; ///< Instruction sets, DirectML.
    std::optional<Pin> pin;       ///< Set once it has been chosen for a run.
};

QString titleOf(Api api);

/// "NVIDIA H100 · CUDA", after its name if it is a saved target.
QString titleOf(const Target& target);

/// `cuda:0`, also for a saved target.
QString deviceIdOf(const Target& target);

/// The API of `cuda` or `cuda:1`. Empty for the name of a saved target.
std::optional<Api> apiIn(const QString& idOrApi);

} // namespace shakedown
