// Goes on with a stored run, whose workspace other runs may have used since.
#pragma once

#include "jobs/run_builds.h"
#include "model/run.h"

namespace shakedown {

/// The run's request, without what was meant for one build only.
RunRequest requestToRebuild(const Run& run);

/// Throws an Error if the two differ, as what follows would then not belong with the run's own.
void requireSame(const QString& what, const QString& before, const QString& now);
void requireSameHardware(const Target& before, const Target& now);

/// Checks out and configures the run's revision again, and requires that it is set up as it was.
void configureAgain(RunBuilds& builds, const Run& run, const Mirror& mirror,
                    const EventSink& report, const Transcript& log);

} // namespace shakedown
