// The one place that decides whether a run is green, and says so in a sentence.
#pragma once

#include "model/run.h"

namespace shakedown {

/// The verdict of a run whose stages all finished. Green needs a test that passed and nothing that
/// failed; a run that tested nothing, or left its GPU idle, is an error.
RunFinished judge(const Run& run);

struct Headline {
    QString sentence;
    QString detail;
};

Headline headlineOf(const Run& run);

} // namespace shakedown
