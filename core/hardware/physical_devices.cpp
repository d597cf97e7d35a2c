#include "hardware/physical_devices.h"

#include "model/text.h"

namespace shakedown {
namespace {

bool isSameCard(const Target& one, const Target& other) {
    const auto agree = [](const QString& ours, const QString& theirs) {
        return !ours.isEmpty() && ours.compare(theirs, Qt::CaseInsensitive) == 0;
    };
    constexpr qsizetype uuidLength = 36; // CUDA puts "GPU-" before it.
    return one.software == other.software &&
           (agree(one.uuid.right(uuidLength), other.uuid.right(uuidLength)) ||
            agree(one.pci, other.pci) || agree(one.luid, other.luid));
}

} // namespace

QString PhysicalDevice::title() const {
    return first().software ? tr("%1 (software)").arg(first().device) : first().device;
}

QString PhysicalDevice::summary() const {
    QString architecture;
    QString memory;
    for (const Target& view : views) {
        architecture = architecture.isEmpty() ? view.architecture : architecture;
        memory = memory.isEmpty() && view.memory > 0 ? bytesText(view.memory) : memory;
    }
    return dotted({architecture, memory});
}

std::vector<PhysicalDevice> physicalDevices(const std::vector<ApiDevices>& apis) {
    std::vector<PhysicalDevice> devices;
    for (const ApiDevices& api : apis) {
        for (const Target& target : api.targets) {
            const auto known = std::ranges::find_if(devices, [&target](const PhysicalDevice& one) {
                return std::ranges::any_of(one.views, std::bind_front(isSameCard, target));
            });
            (known == devices.end() ? devices.emplace_back() : *known).views.push_back(target);
        }
    }
    std::ranges::stable_sort(devices, {}, [](const PhysicalDevice& one) {
        return std::pair(one.first().api != Api::Cpu, one.first().software);
    });
    return devices;
}

} // namespace shakedown
