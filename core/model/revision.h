// Something in a repository that can be tested: a branch, tag, commit or the working copy.
#pragma once

#include "model/names.h"

#include <QDateTime>
#include <QString>

namespace shakedown {

enum class RevisionKind { WorkingCopy, Branch, RemoteBranch, Tag, Commit, PullRequest };

constexpr auto namesOf(RevisionKind /*tag*/) {
    return std::array{"working-copy", "branch", "remote-branch", "tag", "commit", "pull-request"};
}

/// The two parents of a merge that Shakedown made in order to test it.
struct Merge {
    QString into; ///< The name of the revision that was merged into.
    QString intoCommit;
    QString head; ///< The commit that was merged.
};

struct Revision {
    RevisionKind kind = RevisionKind::Commit;
    QString ref;  ///< What to put in a request to get this again. Empty for the working copy.
    QString name; ///< As shown: `main`, `origin/fix`, `v1.2`.
    QString commit;
    QString snapshot; ///< A commit in the mirror that adds the uncommitted changes, if any.
    QString subject;
    QDateTime time;
    std::optional<Merge> merge; ///< If set, content() is the merge's result.
    bool fromFork = false;      ///< A pull request whose commits are on no branch of the project.

    /// The commit whose files are built.
    [[nodiscard]] QString content() const { return snapshot.isEmpty() ? commit : snapshot; }
    [[nodiscard]] QString shortCommit() const { return commit.left(7); }
};

/// The revision under test, or the one it is compared with.
enum class Side { Head, Base };

constexpr auto namesOf(Side /*tag*/) {
    return std::array{"head", "base"};
}

} // namespace shakedown
