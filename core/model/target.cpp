#include "model/target.h"

#include "model/text.h"

namespace shakedown {

QString titleOf(Api api) {
    constexpr std::array titles{"CPU", "CUDA", "OpenCL"};
    return titles.at(static_cast<std::size_t>(api));
}

QString titleOf(const Target& target) {
    const QString title = target.device + " · " + titleOf(target.api);
    return target.software ? tr("%1 (software)").arg(title) : title;
}

} // namespace shakedown
