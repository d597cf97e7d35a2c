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

/// The file of the checklist that was last shown for a project.
QString lastChecklist(const QString& location);
void setLastChecklist(const QString& location, const QString& checklist);

/// Who does manual steps, waives and signs off: the account's name, until another is typed.
QString person();
void setPerson(const QString& name);

/// A widget's saved geometry or state.
QByteArray layout(const QString& name);
void setLayout(const QString& name, const QByteArray& state);

} // namespace shakedown::preferences
