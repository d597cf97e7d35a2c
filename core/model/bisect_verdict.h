// What a bisection has come to, in a sentence.
#pragma once

#include "model/verdict.h"

namespace shakedown {

/// Empty while it runs, and if an error ended it.
std::optional<Headline> bisectHeadlineOf(const Run& run);

/// "12 commits are left, about 4 more steps."
QString bisectProgressOf(const Bisection& bisection);

bool canResumeBisect(const Run& run);

} // namespace shakedown
