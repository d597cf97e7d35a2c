#include "process/folder_state.h"

#include "process/files.h"

namespace shakedown {

FolderState::FolderState(QStringList folders) : m_folders(std::move(folders)) {
    constexpr qint64 longestKept = 256 << 10;
    qint64 room = 64 << 20;
    walk([&](const QFileInfo& info) {
        File& file = m_files[info.filePath()] = {info.lastModified(), info.size(),
                                                 info.permissions(), isRealFolder(info)};
        if (info.isFile() && !isLink(info) && info.isReadable() &&
            file.size <= std::min(longestKept, room)) {
            file.content = readFile(info.filePath());
            room -= file.size;
        }
        return true;
    });
}

void FolderState::walk(const std::function<bool(const QFileInfo&)>& visit) const {
    QFileInfoList pending;
    for (const QString& folder : m_folders) {
        pending += entriesOf(folder);
    }
    while (!pending.isEmpty()) {
        const QFileInfo info = pending.takeFirst();
        // These are large, and no test writes there.
        if (info.fileName() != ".git" && info.fileName() != "CMakeFiles" && visit(info) &&
            isRealFolder(info)) {
            pending += entriesOf(info.filePath());
        }
    }
}

void FolderState::restore() const {
    QHash<QString, File> changed = m_files;
    walk([&](const QFileInfo& info) {
        const auto known = m_files.constFind(info.filePath());
        // Nothing may be written back through a link that has taken a folder's place.
        if (known == m_files.cend() || known->isFolder != isRealFolder(info) ||
            (known->content && isLink(info))) {
            removePath(info.filePath());
            return false;
        }
        if (known->modified == info.lastModified() && known->size == info.size()) {
            changed.remove(info.filePath());
        }
        return true;
    });
    for (const auto& [path, before] : changed.asKeyValueRange()) {
        if (before.isFolder) {
            makeFolder(path);
        } else if (before.content) {
            removePath(path);
            writeFile(path, *before.content);
            // With its old time, a build takes it for the file that it was.
            if (QFile file(path); file.open(QIODevice::Append)) {
                file.setFileTime(before.modified, QFileDevice::FileModificationTime);
                file.setPermissions(before.permissions);
            }
        }
    }
}

} // namespace shakedown
