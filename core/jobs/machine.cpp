#include "jobs/machine.h"

#include "environment/toolchains.h"
#include "hardware/physical_devices.h"
#include "jobs/stages.h"
#include "model/platform.h"

namespace shakedown {

MachineReport machineReportOf(const std::vector<ApiDevices>& apis) {
    MachineReport machine;
    for (const ApiDevices& api : apis) {
        std::ranges::copy(api.targets, std::back_inserter(machine.targets));
        if (!api.whyNone.isEmpty()) {
            machine.problems.insert(api.api, {api.cause, api.whyNone, {}, api.remedy});
        }
    }
    for (const PhysicalDevice& device : physicalDevices(apis)) {
        MachineReport::Device& added = machine.devices.emplace_back();
        added = {device.title(), device.summary()};
        for (const Target& view : device.views) {
            added.targets << view.id;
        }
    }
    return machine;
}

void completeReport(MachineReport& machine, const std::stop_token& stop) {
    for (const Toolchain& toolchain : findToolchains({}, stop)) {
        machine.toolchains << Fact{toolchain.id, toolchain.title};
    }
    Store store(dataHome());
    for (const Target& target : machine.targets) {
        if (const std::vector<DeviceChecks> records = store.checksOf(target); !records.empty()) {
            machine.checks.insert(target.id, records.back().checks);
        }
    }
}

QMap<QString, TargetChoice> savedTargets(const Recipe& recipe, const std::vector<Target>& devices) {
    const Recipe builtIn = builtInTargets();
    QMap<QString, TargetChoice> saved;
    for (const auto& [name, settings] : recipe.targets.asKeyValueRange()) {
        const TargetChoice& choice = settings.choice;
        // One of the user's own is shown even without its device, so that it can be edited.
        const bool pointless = builtIn.targets.value(name) == settings &&
                               (pickTarget(devices, choice.device.value_or("")) == nullptr ||
                                (onWindows && (name == "wine" || name == "tsan")));
        if (choice.device && !pointless) {
            saved.insert(name, choice);
        }
    }
    return saved;
}

std::pair<Target, std::vector<SmokeCheck>> checkDeviceNow(const QString& idOrApi,
                                                          const std::stop_token& stop) {
    const Target target = findTarget(idOrApi, stop);
    return {target, checkDevice(target, environmentFor(target), {}, stop)};
}

} // namespace shakedown
