// The layout and limits of a bundle, for its writer and its reader. docs/bundles.md describes them.
#pragma once

#include "model/event.h"

#include <QSet>

#include <vector>

namespace shakedown::qa::bundle {

constexpr int format = 1;

constexpr const char* manifestName = "shakedown-bundle.json";   ///< The zip's first entry.
constexpr const char* contentsName = "shakedown-contents.json"; ///< Its last.
constexpr const char* roundName = "round.txt";
constexpr const char* definitionKind = "round"; ///< Of that file's first line.

constexpr qint64 mostBytes = qint64(8) << 30;
constexpr qint64 mostFiles = 200'000;
/// Records are held in memory, unlike logs.
constexpr qint64 mostRecordBytes = qint64(1) << 30;
constexpr qint64 mostRecords = 2'000'000;
constexpr qint64 longestRecord = qint64(32) << 20;

inline QString eventsName(const QString& run) {
    return "runs/" + run + "/events.txt";
}

inline QString logName(const QString& run, const QString& log) {
    return "runs/" + run + "/logs/" + log;
}

inline QString screenshotName(const QString& name) {
    return "screenshots/" + name;
}

/// Whether it names one file or folder, and nothing else, on every system.
bool isPlainName(const QString& name);

/// Whether it is a path of such names that no file of a run but a log can have.
bool isPlainLog(const QString& path);

/// All that the window or a report may read in the run's folder.
QSet<QString> logsNamedBy(const std::vector<Event>& events);

} // namespace shakedown::qa::bundle
