#include "process/shared_lock.h"

#include <io.h>
#include <windows.h>

namespace shakedown {
namespace {

bool lockFirstByte(QFile& file, DWORD flags) {
    OVERLAPPED start{};
    return file.isOpen() && LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(file.handle())),
                                       flags, 0, 1, 0, &start) != FALSE;
}

} // namespace

void SharedLock::share() {
    lockFirstByte(m_file, 0);
}

bool SharedLock::tryAlone() {
    return lockFirstByte(m_file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
}

} // namespace shakedown
