// Finds the commits that a request means.
#pragma once

#include "git/mirror.h"
#include "model/event.h"

namespace shakedown {

/// Brings the mirror up to date, then resolves the revision under test and any base.
QMap<Side, Revision> resolveRevisions(const Mirror& mirror, const RunRequest& request,
                                      const EventSink& report);

} // namespace shakedown
