#include "process/files.h"
#include "transfer/disk.h"

#include <QDir>

#include <algorithm>
#include <array>

#include <windows.h>

namespace shakedown {
namespace {

void linkAllOf(const QFileInfo& existing, const QString& path) {
    if (!isRealFolder(existing)) {
        makeHardLink(existing.filePath(), path);
        return;
    }
    makeFolder(path);
    for (const QFileInfo& entry : entriesOf(existing.filePath())) {
        linkAllOf(entry, path + '/' + entry.fileName());
    }
}

} // namespace

bool meansDiskFull(const QString& why) {
    constexpr std::array<DWORD, 4> codes{ERROR_DISK_FULL, ERROR_HANDLE_DISK_FULL,
                                         ERROR_DISK_QUOTA_EXCEEDED, ERROR_FILE_TOO_LARGE};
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
            const QFileInfo existing(root + '/' + target);
            if (!unfinished && existing.exists()) {
                linkAllOf(existing, root + '/' + name);
                waiting.remove(name);
            }
        }
    }
}

} // namespace shakedown
