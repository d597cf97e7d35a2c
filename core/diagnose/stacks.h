// Reads the stacks that sanitizers, compute-sanitizer, gdb and lldb print.
#pragma once

#include "model/cause.h"

namespace shakedown {

/// Those of the first report in `lines`, each under the line that introduces it. Files are as
/// printed.
QList<Stack> stacksIn(const QStringList& lines);

} // namespace shakedown
