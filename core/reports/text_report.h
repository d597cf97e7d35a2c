// A run as plain text, for a terminal or the clipboard.
#pragma once

#include "model/target_grid.h"

namespace shakedown {

QString runText(const Run& run);
QString gridText(const TargetGrid& grid);
QString diagnosisText(const Diagnosis& diagnosis);
QString checkText(const SmokeCheck& check);

} // namespace shakedown
