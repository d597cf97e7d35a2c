// Gets a machine ready for a project outside a run: the doctor's report, the fixes that it offers,
// and settings as a file to share.
#pragma once

#include "jobs/project.h"
#include "model/run_request.h"
#include "model/setup_report.h"

namespace shakedown {

/// Fetches and builds nothing, and leaves the workspace alone. It starts the tools that the recipe
/// names, to ask for their versions.
SetupReport diagnoseSetup(const RunRequest& request, const std::stop_token& stop);

/// With no project: what building C++ with CMake for this target takes.
SetupReport diagnoseMachine(const QString& target, const std::stop_token& stop);

/// The log of the latest installs.
QString installLog();

/// Runs them in turn. Throws an Error at the first that fails.
void performInstalls(const QList<Install>& installs, const std::stop_token& stop,
                     const ProgressSink& progress);

/// The user's settings as a recipe, without the folders that were picked, which are this machine's.
QByteArray sharedSettingsText(const Project& project);

/// Lays a shared file over the user's settings. Throws an Error, and changes nothing, if it is bad.
void importSettings(const Project& project, const QString& file);

} // namespace shakedown
