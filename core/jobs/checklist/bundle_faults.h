// What Shakedown itself would never have recorded. Each gives a sentence on the first such thing,
// or nothing.
#pragma once

#include "model/event.h"
#include "model/round.h"

#include <vector>

namespace shakedown::qa::bundle {

QString faultOfRun(const QString& id, const std::vector<Event>& events);
QString faultOfRound(const Round& round);

} // namespace shakedown::qa::bundle
