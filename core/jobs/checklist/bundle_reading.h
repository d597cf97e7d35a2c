// Reads a bundle as what it is: a file that anyone may have written, and anything damaged.
#pragma once

#include "model/event.h"
#include "model/round.h"

#include <stop_token>
#include <vector>

namespace shakedown::qa::bundle {

struct CarriedRun {
    QString id;
    std::vector<Event> events; ///< From its RunStarted to its RunFinished.
    QStringList logs;          ///< Those that the bundle holds.
};

struct Contents {
    QString machine;            ///< That exported it.
    std::optional<Round> round; ///< With none, there is exactly one run.
    std::vector<CarriedRun> runs;
};

/// Unpacks `file` into `folder`, which is empty. All names in the result are plain. Throws
/// Cancelled, an Error with the code `bad-bundle`, or one of this machine's disk.
Contents readBundle(const QString& file, const QString& folder, const std::stop_token& stop);

} // namespace shakedown::qa::bundle
