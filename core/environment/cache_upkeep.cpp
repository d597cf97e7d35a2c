// Listing, removing and moving the cache's entries.
#include "environment/cache_record.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

bool isBusy(const QString& entry) {
    return Lock::isHeld(lockPathOf(entry)) || isLeased(entry);
}

QString cacheTitleOf(const CacheKey& key) {
    constexpr std::array forms{"%1, as downloaded",
                               "%1, unpacked",
                               "%1, built from source",
                               "%1",
                               "%1, partly downloaded",
                               "%1, cloned",
                               "%1"};
    return tr(forms.at(static_cast<std::size_t>(key.kind))).arg(key.title);
}

void copyEntry(const QString& from, const QString& to) {
    try {
        copyPath(from, to);
    } catch (const Error&) {
        discardEntry(to);
        throw;
    }
}

[[noreturn]] void refuseMove(const QString& summary, const QString& remedy) {
    throw Error::input({.code = "cache-not-moved", .summary = summary, .remedy = remedy});
}

} // namespace

QStringList Cache::entryFolders() const {
    static const QRegularExpression ours(R"(\A[0-9a-f]{16}(?:-\d+)?\z)");
    QStringList folders;
    for (const QString& kind : allNames<CacheKind>()) {
        for (const QFileInfo& info : entriesOf(m_folder + "/" + kind)) {
            if (isRealFolder(info) && info.fileName().contains(ours)) {
                folders << info.filePath();
            }
        }
    }
    return folders;
}

QList<DiskItem> Cache::items() const {
    QList<DiskItem> all;
    for (const QString& entry : entryFolders()) {
        const std::optional<CacheRecord> record = readCacheRecord(entry);
        const qint64 bytes = bytesIn(entry, m_stop);
        if (bytes > 0) {
            all.push_back({.kind = DiskKind::Cache,
                           .path = entry,
                           .title = record ? cacheTitleOf(record->key) : tr("Unfinished"),
                           .bytes = bytes,
                           .used = QFileInfo(record ? recordPathOf(entry) : entry).lastModified(),
                           .keptBecause = isBusy(entry) ? tr("in use") : QString()});
        }
    }
    return all;
}

bool Cache::remove(const QString& entryFolder) const {
    const std::unique_ptr<Lock> lock = Lock::ifFree(lockPathOf(entryFolder));
    if (!lock || isLeased(entryFolder)) {
        return false;
    }
    discardEntry(entryFolder);
    return true;
}

void Cache::moveTo(const QString& parent) {
    const QString resolved = QDir::isAbsolutePath(parent) ? QDir(parent).canonicalPath() : "";
    if (!parent.isEmpty() &&
        (!QFileInfo(resolved).isDir() || (resolved + "/").startsWith(m_folder + "/", systemCase))) {
        refuseMove(tr("The cache cannot go to “%1”.").arg(parent),
                   tr("Give the whole path of a folder that exists, outside the cache."));
    }
    const QString to =
        parent.isEmpty() ? m_home + "/cache" : QDir(resolved).filePath("shakedown-cache");
    if (to == m_folder) {
        return;
    }
    const QStringList entries = entryFolders();
    std::vector<std::unique_ptr<Lock>> locks;
    for (const QString& entry : entries) {
        if (!locks.emplace_back(Lock::ifFree(lockPathOf(entry))) || isLeased(entry)) {
            refuseMove(tr("A run is using the cache."), tr("Move it when that is over."));
        }
    }
    qint64 done = 0;
    for (const QString& entry : entries) {
        report({done++, entries.size(), tr("Moving the cache")});
        const std::optional<CacheRecord> record = readCacheRecord(entry);
        const QString moved = to + entry.mid(m_folder.size());
        if (!record || staysInPlace(record->key.kind) || !isUnchanged(entry, *record)) {
            continue;
        }
        const Lock lock = lockOf(moved, record->key);
        if (readCacheRecord(moved)) {
            continue; // It is another data folder's cache too.
        }
        discardEntry(moved);
        if (!QDir().rename(entry, moved)) {
            throwIfCancelled(m_stop);
            copyEntry(entry, moved);
        }
        writeCacheRecord(moved, record->key);
    }
    // After a failure before here, the old cache is still in use, and makes again what it lacks.
    const QString pointer = m_home + "/cache-folder";
    parent.isEmpty() ? removePath(pointer) : writeFile(pointer, to.toUtf8());
    std::ranges::for_each(entries, discardEntry);
    m_folder = to;
}

} // namespace shakedown
