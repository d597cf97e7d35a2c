// The commits between two revisions, and what one of them changed.
#pragma once

#include "git/mirror.h"

namespace shakedown {

struct RangeCommit {
    QString id;
    QStringList parents;
};

/// Those in the history of `tip` and not in that of `base`, each after its parents. Throws an
/// Error if they are more than `most`.
std::vector<RangeCommit> commitsBetween(const Mirror& mirror, const QString& base,
                                        const QString& tip, std::size_t most);

/// Its author, message and changes to its first parent, as `git show` gives them, up to 1 MiB.
QByteArray patchOf(const Mirror& mirror, const QString& commit);

} // namespace shakedown
