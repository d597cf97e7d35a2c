// Operations on a folder with all below it. None of them follows a link.
#pragma once

#include <QFileInfo>

#include <functional>
#include <stop_token>

namespace shakedown {

/// Goes into a folder if `visit` returns true for it.
void walkFolder(const QString& folder, const std::function<bool(const QFileInfo&)>& visit);

/// The size of a file, or of all in a folder. Throws Cancelled.
qint64 bytesIn(const QString& path, const std::stop_token& stop);

/// A digest of the names, sizes and times of its files, but for Python's compiled ones.
QString stateOfFiles(const QString& folder);

/// Throws an Error if it cannot.
void copyPath(const QString& from, const QString& to);

/// Those below `start` that a glob such as `cuda*/bin` matches. An empty glob gives `start`.
QStringList foldersMatching(const QString& start, const QString& glob);

} // namespace shakedown
