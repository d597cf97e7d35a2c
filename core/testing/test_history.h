// What earlier runs on one target showed of each entry. It steers order and sharing, never a
// verdict.
#pragma once

#include "model/status.h"

#include <QHash>

namespace shakedown {

struct PastEntry {
    Status status = Status::Passed;
    double seconds = 0;
    bool needsOwnProcess = false; ///< It has failed in a shared process and then passed alone.
    bool leftGpuAlone = false;    ///< It passed, and the hook saw it not even open the device.
};

using TestHistory = QHash<QString, PastEntry>;

/// Empty if the file is absent or damaged.
TestHistory readTestHistory(const QString& path);

void writeTestHistory(const QString& path, const TestHistory& history);

} // namespace shakedown
