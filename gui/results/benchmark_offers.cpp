#include "results/benchmark_offers.h"

namespace shakedown {

BenchmarkOffers::BenchmarkOffers(const RunState&) {} // SKELETON

} // namespace shakedown
