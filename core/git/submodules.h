// Where a submodule's commit comes from when the mirror lacks it. Private to this folder.
#pragma once

#include "git/mirror.h"

namespace shakedown::git {

struct Submodule {
    QString url;        ///< Empty if .gitmodules does not list the path.
    bool wanted = true; ///< False for `update = none`.
};

/// What the checkout in `folder`, which came from `parentUrl`, says of its submodule at `path`.
Submodule submoduleAt(const Mirror& mirror, const QString& folder, const QString& path,
                      const QString& parentUrl);

bool hasCommit(const Mirror& mirror, const QString& commit);

/// Fetches `commit` from `url` into the mirror, or throws an Error that names `path`.
void fetchSubmodule(const Mirror& mirror, const QString& path, const QString& url,
                    const QString& commit);

} // namespace shakedown::git
