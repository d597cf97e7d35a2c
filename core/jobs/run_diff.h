// Compares two runs that were made apart, or imported. Nothing is built or measured.
#pragma once

#include "model/run.h"

namespace shakedown {

/// `head` as it looks with `base` for its base, under its own id. It is not stored, and is never
/// Passed: it is Measured, unless `head` has failures or did not finish. Throws an Error if they
/// are one run, or either is still under way.
Run diffRuns(const Run& base, const Run& head);

/// The same for two saved runs. An empty `base` is the baseline that is pinned for `head`.
Run diffSavedRuns(const QString& base, const QString& head);

} // namespace shakedown
