#include "results/coverage_tab.h"

namespace shakedown {

CoverageTab::CoverageTab(const RunState&) {} // SKELETON

} // namespace shakedown
