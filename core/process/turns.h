// Jobs may build and test side by side, but one that measures needs the machine to itself. They
// agree through lock files in one folder.
#pragma once

#include "process/lock.h"

#include <optional>

namespace shakedown {

/// While this lives, nobody starts to measure. Do not wait for another job's lock meanwhile.
class Working {
public:
    /// Waits while a job measures, calling `onWait` once. Throws Cancelled.
    Working(const QString& folder, const std::stop_token& stop,
            const std::function<void()>& onWait);

private:
    std::optional<Lock> m_mark;
};

/// While this lives, nobody starts to work or to measure.
class Measuring {
public:
    /// Waits until nobody does either, calling `onWait` once. Throws Cancelled.
    Measuring(const QString& folder, const std::stop_token& stop,
              const std::function<void()>& onWait);

private:
    std::optional<Lock> m_gate;
};

} // namespace shakedown
