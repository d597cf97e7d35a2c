// Copies a user's repository into the mirror, reading only. Private to this folder.
//
// Objects are copied rather than borrowed through alternates or hard links, so that neither the
// user's `git gc` can break a workspace nor our git touch the user's files.
#pragma once

#include "git/libgit.h"

#include <stop_token>

namespace shakedown::git {

/// Copies the objects, LFS files and shallow boundary of `from` and of its submodules.
void copyObjects(git_repository* from, const QString& mirrorFolder, const std::stop_token& stop);

/// Makes the mirror's branches, tags and HEAD follow the user's. A reference that the user's
/// repository has not moved since the last copy keeps what a fetch gave it.
void copyReferences(git_repository* from, git_repository* mirror);

} // namespace shakedown::git
