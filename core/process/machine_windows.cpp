#include "process/machine.h"

#include <QThread>

#include <windows.h>

namespace shakedown {
namespace {

MEMORYSTATUSEX memoryStatus() {
    MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&memory);
    return memory;
}

} // namespace

qint64 machineMemory() {
    return static_cast<qint64>(memoryStatus().ullTotalPhys);
}

Capacity machineCapacity() {
    return {QThread::idealThreadCount(), static_cast<qint64>(memoryStatus().ullAvailPhys)};
}

} // namespace shakedown
