// The lock files that a killed git, or libgit2, leaves behind.
#pragma once

#include <QString>

namespace shakedown::git {

/// Only for a `.git` folder or bare repository of Shakedown's own, while nobody else writes to it.
void removeStaleLocks(const QString& gitFolder);

} // namespace shakedown::git
