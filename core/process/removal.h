// The system's way to remove one thing from a folder.
#pragma once

#include <QString>

namespace shakedown {

/// Removes a file, a link or an empty folder, or throws an Error.
void removeEntry(const QString& path);

} // namespace shakedown
