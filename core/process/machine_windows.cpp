#include "process/machine.h"

#include <QThread>

#include <windows.h>

namespace shakedown {

Capacity machineCapacity() {
    MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&memory);
    return {QThread::idealThreadCount(), static_cast<qint64>(memory.ullAvailPhys)};
}

} // namespace shakedown
