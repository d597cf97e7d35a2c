// The cap on the disk that one log may take, so that a program which prints without end cannot
// fill it.
#pragma once

#include "process/process.h"

namespace shakedown {

/// In bytes: 2 GiB, or what SHAKEDOWN_LOG_LIMIT_MIB says. Throws an Error if that is not a size.
qint64 logLimit();

/// Counts as a time-out, which no rule of a test can turn into a pass.
ProcessEnd stoppedAtLogLimit(double seconds);

bool hitLogLimit(const ProcessEnd& end);

} // namespace shakedown
