// Fetches into the mirror: with libgit2 where it can, else with the git program. Private to this
// folder.
#pragma once

#include "git/libgit.h"
#include "git/mirror.h"
#include "process/lock.h"

namespace shakedown::git {

/// Holds the mirror for writing. Waits for whoever else does, and throws Cancelled.
Lock lockForWriting(const Mirror& mirror);

bool isShallow(const Mirror& mirror);

/// Whether the mirror is neither shallow nor partial.
bool isWhole(const Mirror& mirror);

/// Fetches `refspecs` from `url`, and drops references that are gone there. Throws if it cannot.
void fetchInto(const Mirror& mirror, const QString& url, const QStringList& refspecs);

/// Fetches the files of `commit` that a partial clone left out.
void fetchMissingFiles(const Mirror& mirror, const QString& commit);

/// What the user's repository says about reaching its remotes: URLs, proxies, helpers, filters.
std::vector<Setting> remoteSettings(const ProjectSource& source);

struct NamedRemote {
    QString name;
    QString url;
};

/// In the order of its settings. A remote with several URLs comes once for each.
std::vector<NamedRemote> remotesOf(const ProjectSource& source);

/// What the user's repository says about the line ends of checked-out files.
std::vector<Setting> lineEndSettings(const ProjectSource& source);

} // namespace shakedown::git
