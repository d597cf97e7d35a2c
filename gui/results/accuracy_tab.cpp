#include "results/accuracy_tab.h"

namespace shakedown {

AccuracyTab::AccuracyTab(const RunState&) {} // SKELETON

} // namespace shakedown
