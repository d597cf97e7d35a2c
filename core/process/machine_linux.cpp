#include "process/machine.h"

#include <QFile>
#include <QRegularExpression>
#include <QThread>

#include <algorithm>

namespace shakedown {
namespace {

/// The number that `pattern` captures in a kernel file, or 0 if the file or the number is absent.
qint64 numberIn(const QString& path, const QString& pattern) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return 0;
    }
    return QRegularExpression(pattern).match(file.readAll()).captured(1).toLongLong();
}

} // namespace

qint64 machineMemory() {
    const qint64 installed = numberIn("/proc/meminfo", R"(MemTotal:\s+(\d+))") * 1024;
    const qint64 limit = numberIn("/sys/fs/cgroup/memory.max", R"(^(\d+))");
    return limit > 0 ? std::min(installed, limit) : installed;
}

Capacity machineCapacity() {
    Capacity capacity{QThread::idealThreadCount(),
                      numberIn("/proc/meminfo", R"(MemAvailable:\s+(\d+))") * 1024};
    if (const qint64 limit = numberIn("/sys/fs/cgroup/memory.max", R"(^(\d+))"); limit > 0) {
        capacity.freeBytes = std::min(capacity.freeBytes, limit);
    }
    const qint64 quota = numberIn("/sys/fs/cgroup/cpu.max", R"(^(\d+) )");
    const qint64 period = numberIn("/sys/fs/cgroup/cpu.max", R"( (\d+))");
    if (quota > 0 && period > 0) {
        capacity.cores = std::min(capacity.cores, static_cast<int>((quota + period - 1) / period));
    }
    return capacity;
}

} // namespace shakedown
