#include "process/files.h"
#include "transfer/disk.h"

#include <QDir>

#include <algorithm>
#include <array>

#include <windows.h>

namespace shakedown {
namespace {

/// With each folder before its content.
QFileInfoList treeUnder(const QFileInfo& top) {
    QFileInfoList all{top};
    for (qsizetype i = 0; i < all.size(); ++i) {
        if (isRealFolder(all[i])) {
            all += entriesOf(all[i].filePath());
        }
    }
    return all;
}

// The listing is whole before anything is made, in case `path` is inside by another spelling.
void linkAllOf(const QFileInfo& existing, const QString& path) {
    for (const QFileInfo& entry : treeUnder(existing)) {
        const QString counterpart = path + entry.filePath().mid(existing.filePath().size());
        if (isRealFolder(entry)) {
            makeFolder(counterpart);
        } else {
            makeHardLink(entry.filePath(), counterpart);
        }
    }
}

} // namespace

bool meansDiskFull(const QString& why) {
    constexpr DWORD diskQuotaExceeded = 1295; // MinGW's headers lack its name.
    constexpr std::array<DWORD, 4> codes{ERROR_DISK_FULL, ERROR_HANDLE_DISK_FULL, diskQuotaExceeded,
                                         ERROR_FILE_TOO_LARGE};
    return std::ranges::any_of(
        codes, [&](DWORD code) { return why.endsWith(qt_error_string(static_cast<int>(code))); });
}

bool openNew(QFile& file, bool /*executable*/) {
    return file.open(QIODevice::NewOnly | QIODevice::Unbuffered);
}

// A symbolic link takes a privilege that few users have, so hard links stand in. A link waits for
// its target, and for the links inside that. Those that dangle or form a loop are left out.
void makeSymbolicLinks(const QString& root, const QMap<QString, QString>& targets) {
    QMap<QString, QString> waiting = targets;
    for (qsizetype before = 0; before != waiting.size();) {
        before = waiting.size();
        for (const QString& name : waiting.keys()) {
            const QString target = QDir::cleanPath(name + "/../" + waiting.value(name));
            const bool unfinished =
                std::any_of(waiting.keyBegin(), waiting.keyEnd(), [&](const QString& other) {
                    return target == "." || other.startsWith(target + '/', Qt::CaseInsensitive);
                });
            const QFileInfo existing(QDir::cleanPath(QDir(root).absolutePath() + '/' + target));
            if (!unfinished && existing.exists()) {
                linkAllOf(existing, root + '/' + name);
                waiting.remove(name);
            }
        }
    }
}

} // namespace shakedown
