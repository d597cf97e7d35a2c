// Gets each chosen dependency, and makes the build and its programs find it.
#pragma once

#include "environment/downloads.h"
#include "jobs/revision_settings.h"
#include "model/event.h"

namespace shakedown {

/// The values of `${NAME.root}`. They differ where only the library path was switched.
struct DependencyRoots {
    Placeholders building;
    Placeholders running;
};

DependencyRoots setUpDependencies(RevisionSettings& settings, const RunRequest& request,
                                  const Cache& cache, const EventSink& report,
                                  const Transcript& log);

WantedArchive archiveOf(const QString& dependency, const DependencyChoice& choice);

/// A relative one starts in the workspace.
QString folderOf(const DependencyChoice& choice, const BuildSettings& build);

/// Why this cannot be the root of the chosen one. Empty if it can.
QString faultOfRoot(const QString& root, const ChosenDependency& one);

/// One for each prebuilt dependency that could be built for this CPU.
QList<Fix> nativeBuildFixes(const QList<ChosenDependency>& dependencies);

/// One for each other choice of what is taken from the system. Those named like `package` are
/// first.
QList<Fix> fixesForMissingPackage(const QList<ChosenDependency>& dependencies,
                                  const QString& package);

} // namespace shakedown
