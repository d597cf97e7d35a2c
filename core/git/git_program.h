// The one seam to the `git` program, for what libgit2 cannot do. Private to this folder.
#pragma once

#include "git/libgit.h"
#include "process/programs.h"

namespace shakedown::git {

struct Invocation {
    QString need; ///< What git is wanted for, as a sentence's subject: "A shallow clone".
    QString directory;
    QStringList arguments;
    std::vector<Setting> settings; ///< Passed in the environment, as they may hold secrets.
    LineSink onProgress;           ///< Gets what git writes to standard error.
};

/// `git` or `git-lfs`. Empty if it is not installed.
QString findTool(const QString& name);

/// Throws an Error that names the need if git is not installed.
Captured runGit(const Invocation& invocation, const std::stop_token& stop);

/// As runGit, but also throws if git fails. Returns its output.
QByteArray requireGit(const Invocation& invocation, const std::stop_token& stop);

} // namespace shakedown::git
