// The lines that the tests of one side run: counted by an instrumented build, or as the recipe
// says.
#pragma once

#include "formats/coverage_report.h"
#include "jobs/run_builds.h"
#include "model/run.h"

namespace shakedown {

struct LineMeasurement {
    QString source; ///< The tool, or the reports that were read.
    FileHits files; ///< By path from the repository's top.
    /// Why `files` is only a part of what was asked for.
    std::vector<Error> problems;
    std::vector<Diagnosis> notes;
};

/// Call it after the side's own tests. `progress` gets nothing else. Throws an Error if there is
/// nothing to show.
LineMeasurement measureLines(RunBuilds& builds, Side side, const Run& run,
                             const EventSink& progress, const Transcript& log);

} // namespace shakedown
