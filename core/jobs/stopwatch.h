// The time since something began.
#pragma once

#include <QElapsedTimer>

namespace shakedown {

class Stopwatch {
public:
    Stopwatch() { m_timer.start(); }

    [[nodiscard]] double seconds() const { return static_cast<double>(m_timer.elapsed()) / 1000; }

private:
    QElapsedTimer m_timer;
};

} // namespace shakedown
