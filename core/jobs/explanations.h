// Gives the failures of a run their causes.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"

namespace shakedown {

/// Reports a Cause for each group of failed tests that share one, and advice from any test.
void explainTests(const RevisionBuild& build, const Run& run, const EventSink& report,
                  const Transcript& log);

void explainSmokeChecks(const RevisionBuild& build, const Run& run, const EventSink& report,
                        const Transcript& log);

/// `error`, or its known cause if `log` shows one. That cause is reported too. `build` is null
/// if it did not get as far as existing.
Error explained(const Error& error, const RevisionBuild* build, const EventSink& report,
                const Transcript& log);

} // namespace shakedown
