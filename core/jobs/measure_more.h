// Adds pairs to the benchmarks of a finished comparison, and judges that run again.
#pragma once

#include "model/run.h"

#include <stop_token>

namespace shakedown {

struct MeasureMoreRequest {
    QString run;            ///< Its id.
    QStringList benchmarks; ///< Their names.
    double budget = 0;      ///< Seconds; 0 for the usual.
};

/// Whether the run was made here, compared two builds and went through all its stages.
bool canMeasureMore(const Run& run);

/// Those that are inconclusive and can take more pairs.
QStringList undecidedBenchmarks(const Run& run);

struct MeasuredMore {
    Run run;
    std::optional<Diagnosis> obstacle; ///< Why it ended early. The run has it as a note too.
};

/// The events go on from the run's own, starting with RunResumed. If it is cancelled or cannot
/// finish, the run keeps what it had and what was added. Throws an Error, before any event, for a
/// run or a benchmark that cannot be measured further.
MeasuredMore measureMore(const MeasureMoreRequest& request, const EventSink& watcher,
                         const std::stop_token& stop);

} // namespace shakedown
