// Finding and making entries. Listing, removing and moving them is in cache_upkeep.cpp.
#include "environment/cache_record.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

bool isWhole(const QString& entry, const CacheKey& key) {
    const std::optional<CacheRecord> record = readCacheRecord(entry);
    return record && record->key.content == key.content && isUnchanged(entry, *record);
}

} // namespace

Cache::Cache(QString home, std::stop_token stop, ProgressSink progress)
    : m_home(std::move(home)), m_stop(std::move(stop)), m_progress(std::move(progress)) {
    const QString pointer = m_home + "/cache-folder";
    m_folder = QFile::exists(pointer) ? QString::fromUtf8(readFile(pointer)) : m_home + "/cache";
}

void Cache::report(const Progress& progress) const {
    if (m_progress) {
        m_progress(progress);
    }
}

QString Cache::folderOf(const CacheKey& key) const {
    return m_folder + "/" + nameOf(key.kind) + "/" + digestOf(key.content.toUtf8());
}

Lock Cache::lockOf(const QString& entryFolder, const CacheKey& key) const {
    return {lockPathOf(entryFolder), m_stop, [&] {
                report({.activity = tr("Waiting for another run to get %1").arg(key.title)});
            }};
}

bool Cache::has(const CacheKey& key) const {
    const std::optional<CacheRecord> record = readCacheRecord(folderOf(key));
    return record && record->key.content == key.content;
}

std::optional<CacheEntry> Cache::find(const CacheKey& key) const {
    if (!has(key)) {
        return std::nullopt;
    }
    const QString entry = folderOf(key);
    const Lock lock = lockOf(entry, key);
    return isWhole(entry, key) ? std::optional(leased(entry)) : std::nullopt;
}

CacheEntry Cache::provide(const CacheKey& key, const Maker& make) const {
    // One that was changed cannot be replaced under the feet of whoever changed it.
    for (int copy = 1;; ++copy) {
        const QString entry = folderOf(key) + (copy == 1 ? "" : QString("-%1").arg(copy));
        const Lock lock = lockOf(entry, key);
        if (isWhole(entry, key)) {
            return leased(entry);
        }
        if (isLeased(entry)) {
            continue;
        }
        const bool wasChanged = readCacheRecord(entry).has_value();
        discardEntry(entry);
        makeFolder(entry);
        try {
            make(entry);
            writeCacheRecord(entry, key);
        } catch (const std::exception&) {
            discardEntry(entry);
            throw;
        }
        CacheEntry made = leased(entry);
        made.wasChanged = wasChanged;
        return made;
    }
}

CacheEntry Cache::open(const CacheKey& key, const Maker& work) const {
    const QString entry = folderOf(key);
    const Lock lock = lockOf(entry, key);
    if (!has(key)) {
        discardEntry(entry); // Its removal may have been cut short.
        makeFolder(entry);
        writeCacheRecord(entry, key);
    }
    if (work) {
        work(entry);
    }
    return leased(entry);
}

} // namespace shakedown
