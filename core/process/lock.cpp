#include "process/lock.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QFileInfo>

namespace shakedown {

Lock::Lock(const QString& path, const std::stop_token& stop, const std::function<void()>& onWait)
    : m_file(path) {
    makeFolder(QFileInfo(path).absolutePath());
    m_file.setStaleLockTime(0); // A run may take hours: only a dead holder makes a lock stale.
    for (bool first = true; !m_file.tryLock(first ? 0 : 200); first = false) {
        if (m_file.error() != QLockFile::LockFailedError) {
            throwFileError(path, tr("The lock file could not be created."));
        }
        throwIfCancelled(stop);
        if (first && onWait) {
            onWait();
        }
    }
}

std::unique_ptr<Lock> Lock::ifFree(const QString& path) {
    std::stop_source noWaiting;
    noWaiting.request_stop();
    try {
        return std::make_unique<Lock>(path, noWaiting.get_token());
    } catch (const Cancelled&) {
        return nullptr;
    }
}

bool Lock::isHeld(const QString& path) {
    QLockFile file(path);
    file.setStaleLockTime(0);
    return !file.tryLock(0) && file.error() == QLockFile::LockFailedError;
}

} // namespace shakedown
