// What this machine has, as text for a terminal or a bug report.
#pragma once

#include "model/event.h"
#include "model/target_choice.h"

namespace shakedown {

struct MachineReport {
    struct Device {
        QString title;
        QString summary;
        QStringList targets; ///< The ids under which the APIs know it.
    };

    std::vector<Target> targets;
    std::vector<Device> devices;
    QMap<Api, Diagnosis> problems; ///< Why an API has no device, or lacks one.
    QList<Fact> toolchains;
    QMap<QString, TargetChoice> saved;
    QMap<QString, std::vector<SmokeCheck>> checks; ///< The latest, by the target's id.
};

/// A device's measurement, no finer than one quick sample supports.
QString measureText(double value);

/// "passed, 412 GB/s, 6.1 µs", or the check that failed.
QString checksSummary(const std::vector<SmokeCheck>& checks);

QString machineText(const MachineReport& machine);

} // namespace shakedown
