#include "process/lock.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QFileInfo>

namespace shakedown {
namespace {

/// A run may take hours, so age alone makes no lock stale. The exception is an empty one, whose
/// maker was killed before it could write its name there. Qt still spares a living holder's.
bool take(QLockFile& file, int milliseconds) {
    constexpr int longestUnnamed = 2000;
    const QFileInfo info(file.fileName());
    file.setStaleLockTime(info.exists() && info.size() == 0 ? longestUnnamed : 0);
    return file.tryLock(milliseconds);
}

} // namespace

Lock::Lock(const QString& path, const std::stop_token& stop, const std::function<void()>& onWait)
    : m_file(path) {
    makeFolder(QFileInfo(path).absolutePath());
    for (bool first = true; !take(m_file, first ? 0 : 200); first = false) {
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
    return !take(file, 0) && file.error() == QLockFile::LockFailedError;
}

} // namespace shakedown
