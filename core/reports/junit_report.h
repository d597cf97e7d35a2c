// A run as JUnit XML. All that kept the run from being green is a failed case in it, so a reader of
// the file alone reaches the same verdict.
#pragma once

#include "model/run.h"

namespace shakedown {

/// `folder` holds the run's logs, from which failures get their output.
QByteArray junitReport(const Run& run, const QString& folder);

} // namespace shakedown
