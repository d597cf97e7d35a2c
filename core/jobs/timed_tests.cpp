#include "jobs/timed_tests.h"

namespace shakedown {

std::vector<Measurable> timedTestsOf(const RevisionBuild&, const Transcript&) {
    return {};
} // SKELETON

} // namespace shakedown
