// A checklist that the system's own scheduler runs each night.
#pragma once

#include "model/diagnosis.h"
#include "model/round_grid.h"

#include <QTime>

#include <stop_token>

namespace shakedown::qa {

struct Nightly {
    RoundRequest request;
    QTime time{2, 0};
    bool onSlurm = false;
    bool fetches = false; ///< From the project's remotes, first.
    QString dashboard;    ///< A folder. Empty for one in the data folder.
};

struct ScheduledNightly {
    Nightly nightly;
    QString scheduler; ///< "systemd", "cron", "Task Scheduler".
    QString problem;   ///< Empty unless the scheduler has lost it or will not run it.
    QString caveat;    ///< When it will not run, such as while the user is logged out.
    QString log;       ///< The file with the output of the latest night.
};

/// Its own, or else the one in the data folder.
QString dashboardFolderOf(const Nightly& nightly);

/// Those set now that say where packages come from. A night keeps none, as they may hold secrets.
QStringList variablesLostAtNight();

/// A checklist has one at most: that of the same file and project.
std::optional<ScheduledNightly> nightlyOf(const RoundRequest& request, const std::stop_token& stop);

/// Has `shakedown-cli checklist run FILE --repo R --ref R --channel C --on slurm --fetch
/// --dashboard FOLDER --notify` run each night. Throws an Error, and leaves the user's other jobs
/// alone.
ScheduledNightly schedule(const Nightly& nightly, const std::stop_token& stop);
void unschedule(const RoundRequest& request, const std::stop_token& stop);

/// Throws an Error if the folder has an index.html that is not a dashboard's. The next two do so
/// too.
void requireDashboardFolder(const QString& folder);

/// Writes index.html, with the latest nights side by side, and a page for each. Returns its path.
QString writeDashboard(const Standing& standing, const QString& folder);

/// For a night on which no round could start, so that yesterday's green is not taken for today's.
void writeDashboardError(const Diagnosis& error, const QString& folder);

/// On the desktop, if there is one. It never throws.
void notify(const QString& title, const QString& text);

} // namespace shakedown::qa
