// The real ctest, as the judge of what Shakedown's verdicts must be.
#pragma once

#include "model/run.h"

namespace shakedown {

/// "name=passed", "name=failed" or "name=skipped" for each entry that ctest ran, sorted.
QStringList askCTest(const QString& folder, const QStringList& arguments = {});

/// The same for a run, without the entries that it excluded.
QStringList entryVerdicts(const Run& run);

} // namespace shakedown
