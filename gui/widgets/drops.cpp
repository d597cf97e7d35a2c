#include "widgets/drops.h"

#include <QDropEvent>
#include <QMimeData>

namespace shakedown {

QStringList localFilesIn(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files << url.toLocalFile();
        }
    }
    return files;
}

bool acceptAsCopy(QDropEvent& drop, bool wanted) {
    drop.setDropAction(Qt::CopyAction);
    drop.setAccepted(wanted && drop.dropAction() == Qt::CopyAction);
    return drop.isAccepted();
}

bool acceptFiles(QDropEvent& drop) {
    return acceptAsCopy(drop, !localFilesIn(*drop.mimeData()).isEmpty());
}

} // namespace shakedown
