// Starts a program on the same core each time, without keeping it there. Cores differ in speed, by
// design or because of what shares them, and that would otherwise be most of a benchmark's noise.
#pragma once

#include <sched.h>

namespace shakedown {

/// Where the system refuses a step, the program starts wherever it would have.
class Placement {
public:
    /// Before the fork. Linux leaves a new program where it is only if that core is otherwise idle,
    /// so this process gets off it.
    Placement();

    /// In the child, which may use every core again afterwards.
    void moveThere() const;

private:
    cpu_set_t m_allowed{};
    cpu_set_t m_first{};
};

} // namespace shakedown
