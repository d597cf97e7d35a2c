#include "environment/cache_record.h"

#include "formats/json.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDir>
#include <QUuid>

namespace shakedown {
namespace {

bool changesInUse(CacheKind kind) {
    return kind >= CacheKind::Partial;
}

} // namespace

bool staysInPlace(CacheKind kind) {
    return kind == CacheKind::Built || kind == CacheKind::Python;
}

QString recordPathOf(const QString& entry) {
    return entry + ".json";
}

QString lockPathOf(const QString& entry) {
    return entry + ".lock";
}

std::optional<CacheRecord> readCacheRecord(const QString& entry) {
    QFile file(recordPathOf(entry));
    const Json json = file.open(QIODevice::ReadOnly) ? parseJson(file.readAll()) : Json();
    const auto kind = fromName<CacheKind>(textOf(json, "kind").toStdString());
    if (!kind || !QFileInfo(entry).isDir()) {
        return std::nullopt;
    }
    return CacheRecord{{*kind, textOf(json, "content"), textOf(json, "title")},
                       textOf(json, "place"),
                       textOf(json, "state")};
}

void writeCacheRecord(const QString& entry, const CacheKey& key) {
    writeFile(recordPathOf(entry),
              jsonText({{"kind", key.kind},
                        {"content", key.content},
                        {"title", key.title},
                        {"place", entry},
                        {"state", changesInUse(key.kind) ? QString() : stateOfFiles(entry)}}));
}

bool isUnchanged(const QString& entry, const CacheRecord& record) {
    return changesInUse(record.key.kind) ||
           ((!staysInPlace(record.key.kind) || record.place == entry) &&
            record.state == stateOfFiles(entry));
}

CacheEntry leased(const QString& entry) {
    if (QFile record(recordPathOf(entry)); record.open(QIODevice::Append)) {
        record.setFileTime(QDateTime::currentDateTime(), QFile::FileModificationTime);
    }
    const QString unique = QUuid::createUuid().toString(QUuid::Id128).left(12);
    return {entry, std::make_shared<Lock>(entry + ".use-" + unique, std::stop_token())};
}

bool isLeased(const QString& entry) {
    const QFileInfo info(entry);
    return std::ranges::any_of(
        info.dir().entryInfoList({info.fileName() + ".use-????????????"}, QDir::Files),
        [](const QFileInfo& lease) { return Lock::isHeld(lease.filePath()); });
}

void discardEntry(const QString& entry) {
    removePath(recordPathOf(entry));
    removePath(entry);
}

} // namespace shakedown
