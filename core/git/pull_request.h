// A pull or merge request as its host publishes it in git references. No web API is asked.
#pragma once

#include "git/mirror.h"

#include <QMap>

namespace shakedown {

struct PullRequest {
    Revision head;
    QString remote;                  ///< Empty if the project's folder is itself the host.
    QMap<QString, QString> branches; ///< The host's, as they are now: each one's commit by name.
    QString defaultBranch;
    /// The host's trial merge, and its first and second parent. A host does not renew it when the
    /// target moves on, and has none after a conflict.
    QString trial;
    QString trialInto;
    QString trialHead;
};

/// Whether `ref` is written as `pr/123` or `remote/pr/123`, with or without `@` and a commit.
bool readsAsPullRequest(const QString& ref);

/// `ref` without its `@` and commit, if it reads as a pull request.
QString unpinned(const QString& ref);

/// Fetches the pull request that `ref` names, and its host's branches. Empty if `ref` is no such
/// name, or a real branch's or tag's. Throws rather than use what was fetched earlier.
std::optional<PullRequest> fetchPullRequest(const Mirror& mirror, const QString& ref);

/// One of the host's branches.
Revision hostBranch(const Mirror& mirror, const PullRequest& request, const QString& name);

/// The branches that the trial merge may have been made for, as far as their commits tell. Those
/// that only share one commit count once.
QStringList likelyTargets(const Mirror& mirror, const PullRequest& request);

} // namespace shakedown
