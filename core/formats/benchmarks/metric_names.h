// What the name of a counter or a column says of its numbers.
#pragma once

#include "model/benchmark.h"

#include <QStringList>

#include <optional>

namespace shakedown {

/// In lower case: `gpuTime (ms)` is gpu, time and ms. A slash is the word "per".
QStringList wordsOfMetric(const QString& name);

/// Higher for a rate and lower for a time. Empty for anything else, as a wrong guess would pass a
/// slowdown as a gain.
std::optional<Better> directionOfMetric(const QString& name);

/// `ms` for `time_ms`, `items/s` for `items_per_second`. Empty if the name gives none.
QString unitOfMetric(const QString& name);

/// 0 if `unit` is not a unit of time.
double nanosecondsIn(const QString& unit);

} // namespace shakedown
