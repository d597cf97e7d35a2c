// Whether a machine can stand for a matrix entry, and with which device.
#pragma once

#include "model/checklist.h"
#include "model/target.h"

namespace shakedown::qa {

struct Host {
    QString system;       ///< `linux`, `windows` or `macos`.
    QString architecture; ///< As QSysInfo names it.
    std::vector<Target> devices;
    QMap<Api, QString> whyNone;
    QString product; ///< `ubuntu`, `windows`.
    QString release; ///< Of that: `24.04`, `11`.
};

/// This one, with these devices.
Host hostWith(std::vector<Target> devices, QMap<Api, QString> whyNone);

/// For what runs outside a container, as deviceFor() lets an entry's image stand for its `os`.
void requireDistribution(const MatrixEntry& entry, const Host& host);

/// Whether the entry asks for anything but a CPU, be it of a kind that Shakedown knows or not.
bool wantsGpu(const MatrixEntry& entry);

/// Whether it says that it is for the CPU, as an entry that is silent about devices does not.
bool wantsNoGpu(const MatrixEntry& entry);

/// The API whose devices must be listed for it.
Api apiOf(const MatrixEntry& entry);

/// `linux`, `windows` or `macos`, by its `os` or what else tells. Empty if any will do.
QString systemOf(const MatrixEntry& entry);

/// A device that suits the entry, which for a GPU entry is never a software one. Otherwise throws
/// an Error that says what the entry needs and what is here: system, processor, GPU, driver.
Target deviceFor(const MatrixEntry& entry, const Host& host);

} // namespace shakedown::qa
