// A limit on the time of a whole run, which stops it as a CI service would.
#pragma once

#include "model/run.h"

#include <atomic>
#include <thread>

namespace shakedown {

class Budget {
public:
    /// The clock starts now. 0 seconds is no limit.
    Budget(double seconds, const std::stop_token& cancel);

    /// Stops when the time is up, or when `cancel` does.
    [[nodiscard]] std::stop_token stop() const { return m_stop.get_token(); }
    [[nodiscard]] bool isSpent() const { return m_spent; }

    /// Says where the time went.
    [[nodiscard]] Error errorFor(const Run& run) const;

private:
    double m_seconds;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_forward;
    std::atomic<bool> m_spent = false;
    std::jthread m_timer;
};

/// Returns false if it was stopped first.
bool sleepFor(double seconds, const std::stop_token& stop);

} // namespace shakedown
