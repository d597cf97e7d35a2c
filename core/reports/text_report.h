// A run as plain text, for a terminal or the clipboard.
#pragma once

#include "model/run.h"

namespace shakedown {

QString runText(const Run& run);
QString diagnosisText(const Diagnosis& diagnosis);
QString checkText(const SmokeCheck& check);

} // namespace shakedown
