// Stores what came from another machine, all of it or none.
#pragma once

#include "model/event.h"
#include "model/round.h"

#include <vector>

namespace shakedown {

struct Arrivals {
    /// Each from its RunStarted to its RunFinished. It replaces any run of the same id.
    std::vector<std::vector<Event>> runs;
    /// It is made if there is none of its id, and else its records are added to that one.
    std::optional<qa::Round> round;
};

void storeArrivals(const QString& home, const Arrivals& arrivals);

} // namespace shakedown
