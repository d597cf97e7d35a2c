#include "hardware/disturbances.h"

#include "hardware/devices.h"
#include "hardware/probe.h"
#include "model/text.h"
#include "process/load.h"

#include <QThread>

#include <algorithm>

namespace shakedown {
namespace {

constexpr int busyGpuPercent = 20; ///< A desktop on the card stays below this.

bool isLoaded(const Conditions& conditions) {
    return conditions.busyShare * conditions.cores >= std::max(0.75, conditions.cores / 4.0);
}

double busyShareOver(unsigned long milliseconds) {
    const CoreTimes before = coreTimes();
    QThread::msleep(milliseconds);
    const CoreTimes after = coreTimes();
    return after.all > before.all ? (after.busy - before.busy) / (after.all - before.all) : 0;
}

void askGpu(Conditions& conditions, const Command& question, const std::stop_token& stop) {
    const Json state = askProbe(question, listingSeconds, stop).json;
    if (state.is_object()) {
        const Json busy = state.value("busy_percent", Json());
        conditions.gpuBusyPercent = busy.is_number() ? busy.get<int>() : 0;
        conditions.gpuHot = conditions.gpuHot || state.value("hot", false);
        conditions.gpuShortOfPower =
            conditions.gpuShortOfPower || state.value("short_of_power", false);
    }
}

} // namespace

Conditions conditionsFor(const Target& target, const Variables& environment,
                         const std::stop_token& stop) {
    constexpr quint32 nvidia = 0x10de;
    Conditions conditions{.cores = QThread::idealThreadCount(), .onBattery = isOnBattery()};
    if (target.vendorId == nvidia && !target.pci.isEmpty()) {
        const Command question = probeCommand(environment).withArguments({"state", target.pci});
        askGpu(conditions, question, stop);
        if (conditions.gpuBusyPercent >= busyGpuPercent) {
            QThread::msleep(1100); // The figure covers up to a second, which may have been ours.
            askGpu(conditions, question, stop);
        }
    }
    conditions.busyShare = busyShareOver(100);
    if (isLoaded(conditions)) {
        conditions.busyShare = busyShareOver(400); // Not for a passing flicker.
    }
    return conditions;
}

std::vector<Diagnosis> warningsAbout(const Conditions& conditions) {
    std::vector<Diagnosis> warnings;
    if (isLoaded(conditions)) {
        warnings.push_back(
            {.code = "machine-busy",
             .summary = tr("Other programs used %1% of the processor while speed was measured.")
                            .arg(qRound(conditions.busyShare * 100)),
             .remedy = tr("That leaves more benchmarks inconclusive. Close them for a sharper "
                          "result.")});
    }
    if (conditions.onBattery) {
        warnings.push_back({.code = "on-battery",
                            .summary = tr("Speed was measured on battery power."),
                            .remedy = tr("Plug the machine in: on battery its speed varies.")});
    }
    if (conditions.gpuBusyPercent >= busyGpuPercent) {
        warnings.push_back(
            {.code = "gpu-busy",
             .summary = tr("Other programs kept the GPU %1% busy while speed was measured.")
                            .arg(conditions.gpuBusyPercent),
             .remedy = tr("nvidia-smi lists them. Close them, or choose another GPU.")});
    }
    if (conditions.gpuHot || conditions.gpuShortOfPower) {
        warnings.push_back(
            {.code = "gpu-throttled",
             .summary = conditions.gpuHot ? tr("The GPU lowered its clock because of heat.")
                                          : tr("The GPU lowered its clock at its power limit."),
             .remedy = tr("Both sides ran under it, but the times are longer and vary more.")});
    }
    return warnings;
}

} // namespace shakedown
