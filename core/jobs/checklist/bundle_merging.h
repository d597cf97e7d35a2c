// Which of this machine's rounds a bundle's round belongs with.
#pragma once

#include "jobs/checklist/bundles.h"

#include <QSet>

namespace shakedown::qa::bundle {

/// The stored round to merge `theirs` into, or else an empty one with the id that it is to have
/// here. Throws an Error with the code `other-release` if it belongs with none and may not be new.
Round roundToMergeInto(const Round& theirs, const ImportOrder& order);

/// Of its results, waivers and sign-offs.
QSet<QString> recordIdsOf(const Round& round);

} // namespace shakedown::qa::bundle
