// Where a project's history comes from: a repository on this machine, or a URL.
#pragma once

#include "model/text.h"

namespace shakedown {

struct ProjectSource {
    QString location; ///< The repository's canonical top folder, or its URL.
    QString name;
    bool remote = false;
    bool hasWorkingCopy = false;
};

/// Finds the repository that holds a folder, or accepts a URL without contacting it. Throws an
/// Error that says why if it is neither.
ProjectSource locateProject(const QString& folderOrUrl);

/// The last part of a folder or URL, without `.git`.
QString projectName(const QString& location);

} // namespace shakedown
