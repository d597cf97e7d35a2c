#include "placement.h"

namespace shakedown {
namespace {

void runOn(const cpu_set_t& cores) {
    sched_setaffinity(0, sizeof(cores), &cores); // An empty set is refused.
}

} // namespace

Placement::Placement() {
    sched_getaffinity(0, sizeof(m_allowed), &m_allowed);
    for (int core = 0; core < CPU_SETSIZE && CPU_COUNT(&m_first) == 0; ++core) {
        if (CPU_ISSET(core, &m_allowed)) {
            CPU_SET(core, &m_first);
        }
    }
    cpu_set_t others{};
    CPU_XOR(&others, &m_allowed, &m_first);
    runOn(others);
}

void Placement::moveThere() const {
    runOn(m_first);
    runOn(m_allowed);
}

} // namespace shakedown
