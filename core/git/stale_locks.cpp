#include "git/stale_locks.h"

#include "process/files.h"

#include <QDirIterator>

namespace shakedown::git {

void removeStaleLocks(const QString& gitFolder) {
    const auto removeFrom = [](const QString& folder, QDirIterator::IteratorFlag depth) {
        for (QDirIterator stale(folder, {"*.lock"}, QDir::Files, depth); stale.hasNext();) {
            removePath(stale.next());
        }
    };
    removeFrom(gitFolder, QDirIterator::NoIteratorFlags);
    removeFrom(gitFolder + "/refs", QDirIterator::Subdirectories);
}

} // namespace shakedown::git
