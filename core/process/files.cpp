#include "process/files.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/removal.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

#include <algorithm>

namespace shakedown {

void throwFileError(const QString& path, const QString& why) {
    throw Error::blocked({.code = "file-access",
                          .summary = tr("Shakedown could not use %1.").arg(path),
                          .evidence = {why},
                          .remedy = tr("Check its permissions and the free space on that disk.")});
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throwFileError(path, file.errorString());
    }
    return file.readAll();
}

QByteArray readFileOrEmpty(const QString& path) {
    return QFile::exists(path) ? readFile(path) : QByteArray();
}

void writeFile(const QString& path, const QByteArray& content) {
    makeFolder(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    // Without the flush, Qt 6.4 commits a file whose buffered end found no room on the disk.
    if (!file.open(QIODevice::WriteOnly) || file.write(content) < 0 || !file.flush() ||
        !file.commit()) {
        throwFileError(path, file.errorString());
    }
}

void writeIfDifferent(const QString& path, const QByteArray& content) {
    if (!QFileInfo::exists(path) || readFile(path) != content) {
        writeFile(path, content);
    }
}

void appendToFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::Append) || file.write(bytes) < 0 || !file.flush()) {
        throwFileError(path, file.errorString());
    }
}

void makeFolder(const QString& path) {
    // On Windows, Qt gives up at each level that another thread or process has just made.
    for (qsizetype levels = path.count('/'); !QDir().mkpath(path); --levels) {
        if (levels == 0) {
            throwFileError(path, tr("The folder could not be created."));
        }
    }
}

bool isLink(const QFileInfo& info) {
    return info.isSymbolicLink() || info.isJunction();
}

bool isRealFolder(const QFileInfo& info) {
    return info.isDir() && !isLink(info) && !info.isShortcut();
}

QFileInfoList entriesOf(const QString& folder) {
    const auto all = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    return QDir(folder).entryInfoList(all, QDir::Unsorted);
}

void removePath(const QString& path) {
    const QFileInfo info(path);
    if (!isLink(info) && !info.exists() && !info.isShortcut()) {
        return;
    }
    if (isRealFolder(info)) {
        // Tests leave read-only folders behind, which QDir::removeRecursively cannot empty.
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        for (const QFileInfo& entry : entriesOf(path)) {
            removePath(entry.filePath());
        }
    }
    removeEntry(path);
}

bool fileContainsAny(const QString& path, const QByteArrayList& needles) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return false;
    }
    const uchar* mapped = file.map(0, file.size());
    const QByteArrayView content(mapped, mapped != nullptr ? file.size() : 0);
    return std::ranges::any_of(
        needles, [content](const QByteArray& needle) { return content.contains(needle); });
}

bool haveSameContent(const QString& path, const QString& other) {
    QFile one(path);
    QFile two(other);
    bool same =
        one.open(QIODevice::ReadOnly) && two.open(QIODevice::ReadOnly) && one.size() == two.size();
    while (same && !one.atEnd()) {
        const QByteArray piece = one.read(1 << 20);
        same = !piece.isEmpty() && piece == two.read(1 << 20);
    }
    return same;
}

QString digestOf(const QByteArray& content) {
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().left(16);
}

QString relativeIfInside(const QString& root, const QString& path) {
    const QString clean = QDir::cleanPath(path);
    return clean.startsWith(root + "/", systemCase) ? clean.mid(root.size() + 1) : clean;
}

} // namespace shakedown
