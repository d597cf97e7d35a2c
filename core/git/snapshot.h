// Turns a working copy, uncommitted changes included, into a commit in the mirror. Private to this
// folder.
#pragma once

#include "git/mirror.h"

namespace shakedown::git {

/// The commit that holds what `folder` holds now: its HEAD if nothing differs, and empty if it has
/// no HEAD. Untracked files count unless they are ignored or lie in a CMake build folder.
QString snapshot(const Mirror& mirror, const QString& folder);

/// A snapshot holds files as they are on disk. This is the working copy's snapshot with the line
/// ends that `git commit` would give its changed files.
QString asCommitted(const Mirror& mirror, const Revision& workingCopy);

} // namespace shakedown::git
