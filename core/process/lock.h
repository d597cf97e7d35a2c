// A lock on a folder, shared with other Shakedown processes and released if its holder dies.
#pragma once

#include <QLockFile>

#include <functional>
#include <memory>
#include <stop_token>

namespace shakedown {

class Lock {
public:
    /// Blocks until the lock is free, calling `onWait` once if it is not. Throws Cancelled.
    Lock(const QString& path, const std::stop_token& stop,
         const std::function<void()>& onWait = {});

    /// Whether a living process holds the lock at `path`.
    static bool isHeld(const QString& path);

    /// Null if another holds it.
    static std::unique_ptr<Lock> ifFree(const QString& path);

private:
    QLockFile m_file;
};

} // namespace shakedown
