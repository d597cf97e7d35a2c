#include "model/target.h"

#include "model/text.h"

namespace shakedown {

QString titleOf(Api api) {
    constexpr std::array titles{"CPU", "CUDA", "OpenCL", "HIP", "Vulkan", "Direct3D 12"};
    static_assert(titles.size() == namesOf(Api{}).size());
    return titles.at(static_cast<std::size_t>(api));
}

QString titleOf(const Target& target) {
    QString title = target.device + " · " + titleOf(target.api);
    if (!target.id.isEmpty() && !apiIn(target.id)) {
        title.prepend(target.id + ": ");
    }
    return target.software ? tr("%1 (software)").arg(title) : title;
}

QString deviceIdOf(const Target& target) {
    return target.api == Api::Cpu ? "cpu"
                                  : QString("%1:%2").arg(nameOf(target.api)).arg(target.index);
}

std::optional<Api> apiIn(const QString& idOrApi) {
    return fromName<Api>(idOrApi.section(':', 0, 0).toLower().toStdString());
}

} // namespace shakedown
