// Every path of a commit, and cleaning a folder down to them. Private to this folder.
#pragma once

#include "git/libgit.h"

namespace shakedown::git {

struct TreeItem {
    git_object_t type = GIT_OBJECT_BLOB; ///< A commit is a submodule.
    git_oid id{};
    bool executable = false;
};

using TreeListing = QMap<QString, TreeItem>;

TreeListing listTree(git_repository* repository, const QString& commit);

/// Removes all in `folder` that `listing` lacks, ignored or not. Says whether there was any.
bool removeStrays(const QString& folder, const TreeListing& listing);

} // namespace shakedown::git
