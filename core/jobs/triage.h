// "Find the cause": reruns tests of a finished run under changed conditions, cheapest first, and
// adds what that shows to the run.
#pragma once

#include "git/mirror.h"
#include "model/run.h"

#include <stop_token>

namespace shakedown {

struct TriageRequest {
    QString run;         ///< Its id.
    QList<TestId> tests; ///< Empty for those that failed or, if none did, for all.
    QString base;        ///< Empty for the run's own, or else the project's main branch.
    int tries = 0;       ///< Of a test alone; 0 fits it to the test's time.
};

/// Whether the run was made here, and ran tests.
bool canTriage(const Run& run);

struct Triaged {
    Run run;
    std::optional<Diagnosis> obstacle; ///< Why it ended early. The run has it as a note too.
};

/// The events go on from the run's own, starting with RunResumed. If it is cancelled or cannot
/// finish, the run keeps the findings so far. Throws an Error, before any event, unless
/// canTriage().
Triaged triage(const TriageRequest& request, const EventSink& watcher, const std::stop_token& stop);

/// Runs `request` exactly, and then triages that against `base`, which is checked first.
Triaged runAndTriage(RunRequest request, const QString& base, const EventSink& watcher,
                     const std::stop_token& stop);

/// The run's base, or else the project's main branch. Empty if there is neither.
std::optional<Revision> usualBaseOf(const Run& run, const Mirror& mirror);

} // namespace shakedown
