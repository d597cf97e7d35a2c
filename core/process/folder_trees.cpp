#include "process/folder_trees.h"

#include "model/error.h"
#include "process/files.h"

#include <QDir>

#include <filesystem>

namespace shakedown {

void walkFolder(const QString& folder, const std::function<bool(const QFileInfo&)>& visit) {
    for (QFileInfoList pending = entriesOf(folder); !pending.isEmpty();) {
        const QFileInfo info = pending.takeLast();
        if (visit(info) && isRealFolder(info)) {
            pending += entriesOf(info.filePath());
        }
    }
}

qint64 bytesIn(const QString& path, const std::stop_token& stop) {
    qint64 bytes = 0;
    const auto count = [&](const QFileInfo& info) {
        throwIfCancelled(stop);
        bytes += isLink(info) || info.isDir() ? 0 : info.size();
        return true;
    };
    count(QFileInfo(path));
    if (isRealFolder(QFileInfo(path))) {
        walkFolder(path, count);
    }
    return bytes;
}

QString stateOfFiles(const QString& folder) {
    QStringList lines;
    walkFolder(folder, [&](const QFileInfo& info) {
        const QString path = info.filePath().mid(folder.size());
        if (isLink(info)) {
            lines << path;
        } else if (!info.isDir() && !path.endsWith(".pyc")) {
            lines << path + ' ' + QString::number(info.size()) + ' ' +
                         QString::number(info.lastModified().toMSecsSinceEpoch());
        }
        return info.fileName() != "__pycache__";
    });
    lines.sort();
    return digestOf(lines.join('\n').toUtf8());
}

void copyPath(const QString& from, const QString& to) {
    using enum std::filesystem::copy_options;
    makeFolder(QFileInfo(to).path());
    std::error_code error;
    std::filesystem::copy(from.toStdU16String(), to.toStdU16String(), recursive | copy_symlinks,
                          error);
    if (error) {
        throwFileError(to, QString::fromLocal8Bit(error.message().c_str()));
    }
}

QStringList foldersMatching(const QString& start, const QString& glob) {
    QStringList found{start};
    for (const QString& part : glob.split('/', Qt::SkipEmptyParts)) {
        for (const QString& folder : std::exchange(found, {})) {
            const QDir parent(folder);
            for (const QString& name :
                 part.contains('*') ? parent.entryList({part}, QDir::Dirs | QDir::NoDotAndDotDot)
                                    : QStringList(part)) {
                found << QDir::cleanPath(parent.filePath(name));
            }
        }
    }
    found.removeIf([](const QString& folder) { return !QFileInfo(folder).isDir(); });
    return found;
}

} // namespace shakedown
