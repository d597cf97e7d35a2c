// What kind of machine a job asks for, and how paths are written there.
#pragma once

#include "ci/job.h"

namespace shakedown::ci_systems {

/// By the words in the name of an image, pool or tag.
CiSystem systemNamed(const QString& label);
/// Empty if the label names none.
QString architectureNamed(const QString& label);
/// A job that does not say where it runs is taken to be for this machine.
bool isForWindows(CiSystem system);
/// With backslashes if the job is for Windows.
QString nativePath(CiSystem system, QString path);

} // namespace shakedown::ci_systems
