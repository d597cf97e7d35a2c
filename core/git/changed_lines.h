// Which lines one commit has that another has not.
#pragma once

#include "git/mirror.h"

#include <QMap>

#include <functional>

namespace shakedown {

struct FileChange {
    QString formerPath; ///< Differs from its path if it was renamed.
    QList<int> lines; ///< Added or changed, rising. Line ends and spaces before them do not count.
};

/// By path in `to`, for the files that differ and are `wanted`. Does not look into submodules.
QMap<QString, FileChange> changedLines(const Mirror& mirror, const QString& from, const QString& to,
                                       const std::function<bool(const QString&)>& wanted);

} // namespace shakedown
