// Reading a round as it stands against the release and this machine now. It runs none of the
// project's code.
#pragma once

#include "model/round_grid.h"

#include <stop_token>

namespace shakedown::qa {

/// How many earlier rounds stand beside a grid.
constexpr qsizetype shownNights = 7;

/// With nothing `outdated`. It asks neither git nor a driver, and so is quick.
Standing recordedStanding(const QString& round);

Standing standingOf(const QString& round, const std::stop_token& stop);

/// The latest round that this very request started, if any did.
std::optional<Standing> latestRoundOf(const RoundRequest& request, const std::stop_token& stop);

/// The rounds of the same checklist, project and channel that started before it, latest first.
QList<Night> nightsBefore(const Round& round, qsizetype most);

} // namespace shakedown::qa
