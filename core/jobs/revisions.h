// Finds the commits that a request means.
#pragma once

#include "git/mirror.h"
#include "model/event.h"

namespace shakedown {

/// Brings the mirror up to date, then resolves the revision under test and any base. Pull requests
/// are fetched, and merges made.
QMap<Side, Revision> resolveRevisions(const Mirror& mirror, const RunRequest& request,
                                      const EventSink& report);

/// Whether any name in the request is written as a pull request's.
bool mayNamePullRequest(const RunRequest& request);

/// For running a stored request again, on its pull requests as they are now.
RunRequest withoutPins(RunRequest request);

struct PinnedRequest {
    RunRequest request; ///< It runs with these very pull requests, or not at all.
    std::vector<Revision> pullRequests;
};

/// Fetches the request's pull requests, so that the user can be asked about them before a run.
PinnedRequest pinPullRequests(const Mirror& mirror, RunRequest request);

} // namespace shakedown
