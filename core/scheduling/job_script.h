// What the schedulers share. Each starts a script that holds the job's command, as cron limits the
// length of a line and Task Scheduler has neither variables nor a log.
#pragma once

#include "process/programs.h"
#include "scheduling/scheduler.h"

namespace shakedown {

/// `shell` is Bash, which here stands for any POSIX shell, or PowerShell. Throws an Error for a
/// folder whose name has a line break, which no scheduler can take.
QString jobScriptPath(const DailyJob& job, Shell shell);

void writeJobScript(const DailyJob& job, Shell shell);

/// A string of PowerShell's in which nothing is expanded.
QString powerShellString(QString text);

/// Runs a scheduler's own program, with its messages in English.
Captured askScheduler(const Command& command, const std::stop_token& stop = {});

/// Throws an Error with `summary` and the program's own words unless it succeeded.
void requireAccepted(const Captured& answer, const QString& summary);

} // namespace shakedown
