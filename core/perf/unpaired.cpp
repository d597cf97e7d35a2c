#include "perf/unpaired.h"

namespace shakedown {

std::vector<Benchmark> compareUnpaired(const std::vector<Benchmark>&,
                                       const std::vector<Benchmark>& head) {
    return head;
} // SKELETON

} // namespace shakedown
