// A revision's files, which need not be checked out.
#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace shakedown {

/// Takes a path from the repository's root. Empty if there is no such file.
using ProjectFiles = std::function<std::optional<QByteArray>(const QString& path)>;

ProjectFiles filesIn(const QString& folder);

/// Those below `folder`, by paths from there.
ProjectFiles filesBelow(const ProjectFiles& files, const QString& folder);

/// Empty for a file that is absent. A byte-order mark chooses the encoding.
QString textOfFile(const ProjectFiles& files, const QString& path);

} // namespace shakedown
