// What the window remembers between starts: its layout, recent projects and the last choices.
#pragma once

#include "model/run_request.h"
#include "theme.h"

namespace shakedown::preferences {

Theme theme();
void setTheme(Theme theme);

/// The most recent first.
QStringList recentProjects();
void addRecentProject(const QString& location);

/// The branch, base, hardware and run options last chosen for a project, if any were.
std::optional<RunRequest> lastChoices(const QString& location);
void setLastChoices(const RunRequest& request);

/// A widget's saved geometry or state.
QByteArray layout(const QString& name);
void setLayout(const QString& name, const QByteArray& state);

} // namespace shakedown::preferences
