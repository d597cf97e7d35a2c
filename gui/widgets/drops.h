// Files that are dragged onto a page.
#pragma once

#include <QStringList>

class QDropEvent;
class QMimeData;

namespace shakedown {

QStringList localFilesIn(const QMimeData& data);

/// As a copy, or a file manager would take the drop for a move and delete the files.
bool acceptAsCopy(QDropEvent& drop, bool wanted);
/// The same, if it holds local files.
bool acceptFiles(QDropEvent& drop);

} // namespace shakedown
