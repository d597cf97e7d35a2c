// Builds a dependency from its sources and installs it into the cache, once for each combination of
// sources, options and compiler.
#pragma once

#include "jobs/revision_settings.h"
#include "process/transcript.h"

namespace shakedown {

struct SourceBuildContext {
    const RevisionSettings& project;
    QStringList roots; ///< Of the dependencies that it needs.
    const RunRequest& request;
    const Cache& cache;
    const Transcript& log;
};

struct SourceBuild {
    CacheEntry entry;
    QString identity; ///< The commit, or the archive's SHA-256.
};

/// Throws an Error if it cannot be fetched or built.
SourceBuild buildFromSource(const ChosenDependency& dependency, const SourceBuildContext& context);

} // namespace shakedown
