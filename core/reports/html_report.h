// A run as one HTML file with charts, which has no script and loads nothing.
#pragma once

#include "model/run.h"

namespace shakedown {

/// `folder` holds the run's logs, from which failures get their output. It may be empty.
QByteArray htmlReport(const Run& run, const QString& folder);

} // namespace shakedown
