// Line coverage as lcov's tracefiles and Cobertura's XML state it.
#pragma once

#include <QMap>
#include <QStringList>

namespace shakedown {

/// For each line that holds code, whether it ran.
using LineHits = QMap<int, bool>;

/// By the path of the source file.
using FileHits = QMap<QString, LineHits>;

struct CoverageReport {
    FileHits files;    ///< With forward slashes, but otherwise as the report names them.
    QStringList roots; ///< The folders from which it says that relative paths start.
};

constexpr qint64 largestCoverageReport = 256 << 20;

/// Tells the two formats apart by content. Throws an Error that names `shownName` and the line if
/// the file is cut off, malformed or too large.
CoverageReport readCoverageReport(const QString& path, const QString& shownName);

/// A line has run if it has in either.
void addHits(LineHits& sum, const LineHits& more);

} // namespace shakedown
