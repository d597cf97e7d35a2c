#include "process/shared_lock.h"

#include <sys/file.h>

#include <cerrno>

namespace shakedown {

void SharedLock::share() {
    while (flock(m_file.handle(), LOCK_SH) != 0 && errno == EINTR) {
    }
}

bool SharedLock::tryAlone() {
    return flock(m_file.handle(), LOCK_EX | LOCK_NB) == 0;
}

} // namespace shakedown
