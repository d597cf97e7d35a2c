// What the library doctor says about what it found. Private to this folder.
#pragma once

#include "diagnose/loader.h"

namespace shakedown {

/// Its folder, or what is wrong with it, for its line in the tree.
QString standingOf(const Loaded& library);

/// Its evidence starts with the chain from the program to `fault`.
Cause causeOf(const Loading& loading, const Loaded& fault);

/// Why no folder in `variable` can replace this file. Empty if one can.
QString obstacleTo(const Loaded& fault, const QString& variable);

/// `shadowed` are folders with a right copy that the search does not get to.
QString remedyFor(const Loading& loading, const Loaded& fault, const QList<Fix>& fixes,
                  const QStringList& shadowed, const QString& variable);

} // namespace shakedown
