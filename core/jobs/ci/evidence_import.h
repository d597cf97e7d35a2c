// Stores what CI reported as runs of a project, which then open in the usual views.
#pragma once

#include "model/run.h"

#include <stop_token>

namespace shakedown {

/// Whether any of these is a link, log, result file or zip, rather than benchmark results.
bool holdsEvidence(const QStringList& sources);

/// `sources` are files, or one link to GitHub. There is a run for each job that failed, or for each
/// job if none did. Throws an Error, and stores nothing, if none of them can be read. With an empty
/// `project` the runs belong to none. Files that were imported before, unchanged, give the same
/// runs.
std::vector<Run> importEvidence(const QString& project, const QStringList& sources,
                                const std::stop_token& stop, const ProgressSink& progress);

} // namespace shakedown
