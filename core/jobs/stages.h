// The stages that run what was built. Jobs compose them.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"

namespace shakedown {

/// The device's built-in checks, whose failure is an Error, then the recipe's commands.
Status runSmoke(const RevisionBuild& build, const Target& target, const EventSink& report,
                const Transcript& log);

/// Adds to `history` what it sees.
void runTests(const RevisionBuild& build, TestHistory& history, const EventSink& report,
              const Transcript& log);

TestChanges compareTests(const Run& base, const Run& head);

/// Measures both builds' benchmarks, or notes that there are none.
void runBenchmarks(const RevisionBuild& base, const RevisionBuild& head, const EventSink& report,
                   const Transcript& log);

} // namespace shakedown
