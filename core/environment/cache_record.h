// The files beside an entry of the cache: its record, its lock and its users' leases. Private to
// this folder.
#pragma once

#include "environment/cache.h"

namespace shakedown {

struct CacheRecord {
    CacheKey key;
    QString place; ///< The folder in which it was made.
    QString state; ///< A digest of its files' names, sizes and times.
};

/// Whether its files hold the path of their folder.
bool staysInPlace(CacheKind kind);

QString recordPathOf(const QString& entry);
QString lockPathOf(const QString& entry);

std::optional<CacheRecord> readCacheRecord(const QString& entry);

/// Records the entry as it is now, which makes it count.
void writeCacheRecord(const QString& entry, const CacheKey& key);

bool isUnchanged(const QString& entry, const CacheRecord& record);

/// Call these with the entry's lock held.
CacheEntry leased(const QString& entry);
bool isLeased(const QString& entry);
void discardEntry(const QString& entry);

} // namespace shakedown
