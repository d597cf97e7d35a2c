// Stores files of benchmark results that were made elsewhere as a run of a project.
#pragma once

#include "model/run.h"

namespace shakedown {

/// The run's verdict is Measured. Throws an Error that names the file and the place, and stores
/// nothing, if none of them can be read.
Run importBenchmarks(const QString& project, const QStringList& files);

} // namespace shakedown
