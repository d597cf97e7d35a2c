// Something of Shakedown's that takes space, and can be removed as a whole or not at all.
#pragma once

#include "model/names.h"

#include <QDateTime>

namespace shakedown {

enum class DiskKind { Builds, Workspaces, Cache, CompileCache, Tools, Logs, History };

constexpr auto namesOf(DiskKind /*tag*/) {
    return std::array{"builds", "workspaces", "cache", "compile-cache", "tools", "logs", "history"};
}

QString titleOf(DiskKind kind);

struct DiskItem {
    DiskKind kind = DiskKind::Builds;
    QString path;
    QString title;
    qint64 bytes = 0;
    QDateTime used;
    QString keptBecause; ///< Empty if it can be removed.
    QString lock;        ///< Held while it is in use, unless it is an entry of the cache.
};

qint64 bytesOf(const QList<DiskItem>& items);

} // namespace shakedown
