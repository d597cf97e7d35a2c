#include "environment/downloads.h"

#include "formats/json.h"
#include "model/text.h"
#include "process/files.h"
#include "transfer/archive.h"
#include "transfer/download.h"

#include <QDir>

namespace shakedown {
namespace {

QString credentialsFile(const QString& home) {
    return home + "/credentials.json";
}

/// What is known of one URL under one checksum of the recipe's. Cleaning the cache leaves it.
class ChecksumRecord {
public:
    ChecksumRecord(const Cache& cache, const WantedArchive& wanted)
        : m_path(cache.home() + "/checksums/" +
                 digestOf((wanted.url + '\n' + wanted.sha256).toUtf8()) + ".json") {
        const Json json = parseJson(readFileOrEmpty(m_path));
        expected = textOf(json, "expected").isEmpty() ? wanted.sha256 : textOf(json, "expected");
        refused = textOf(json, "refused");
    }

    void save() const {
        writeFile(m_path, jsonText({{"expected", expected}, {"refused", refused}}));
    }

    QString expected;
    QString refused; ///< What the server gave last time, in its place.

private:
    QString m_path;
};

CacheKey downloadKey(const WantedArchive& wanted, const QString& sha256) {
    return {CacheKind::Download, sha256, wanted.title};
}

CacheKey unpackedKey(const WantedArchive& wanted, const QString& sha256) {
    return {CacheKind::Unpacked, sha256 + wanted.file, wanted.title};
}

ProgressSink bytesOfActivity(const Cache& cache, const QString& activity) {
    return [&cache, activity](const Progress& now) {
        cache.report({now.done, now.total, activity, true});
    };
}

[[noreturn]] void throwMismatch(const WantedArchive& wanted, const ChecksumRecord& record) {
    const QString summary =
        wanted.sha256.isEmpty()
            ? tr("The file for %1 has been replaced since it was first downloaded.")
            : tr("The file for %1 is not the one that the recipe names.");
    throw ChecksumMismatch(
        {.code = "checksum-mismatch",
         .summary = summary.arg(wanted.title),
         .evidence = {publicUrl(wanted.url), tr("expected %1").arg(record.expected),
                      tr("received %1").arg(record.refused)},
         .remedy = tr("Nothing of it was used. Accept it only if its publisher says that it "
                      "changed. On the command line, pass the received sum to --accept.")},
        record.refused);
}

struct CachedFile {
    CacheEntry entry;
    QString sha256;
};

/// Caches it under whatever sum it turns out to have. `partial` keeps an unfinished download.
CachedFile downloadAnew(const Cache& cache, const WantedArchive& wanted, const QString& partial) {
    const QString part = partial + "/file";
    const QString sha256 =
        download({QUrl(wanted.url), part, storedCredentials(credentialsFile(cache.home()))},
                 cache.stop(), bytesOfActivity(cache, tr("Downloading %1").arg(wanted.title)));
    const CacheEntry entry =
        cache.provide(downloadKey(wanted, sha256), [&part](const QString& folder) {
            if (QFile file(part); !file.rename(folder + "/file")) {
                throwFileError(part, file.errorString());
            }
        });
    for (const QFileInfo& left : entriesOf(partial)) {
        removePath(left.filePath());
    }
    return {entry, sha256};
}

void requireArchive(const WantedArchive& wanted, const QString& path) {
    if (!isArchive(path)) {
        throw Error::blocked(
            {.code = "bad-archive",
             .summary = tr("The download for %1 is not an archive.").arg(wanted.title),
             .evidence = {publicUrl(wanted.url)},
             .remedy = tr(R"(Check that the URL gives the file itself, and not a page about )"
                          R"(it. For a single program, name its place under "file".)")});
    }
}

/// The cached file with the sum that is expected by now.
CachedFile provideFile(const Cache& cache, const WantedArchive& wanted,
                       const QStringList& accepted) {
    CachedFile file;
    const CacheKey partialKey{CacheKind::Partial, digestOf(wanted.url.toUtf8()), wanted.title};
    cache.open(partialKey, [&](const QString& partial) {
        ChecksumRecord record(cache, wanted);
        const QString sum = accepted.contains(record.refused) ? record.refused : record.expected;
        const std::optional<CacheEntry> cached = cache.find(downloadKey(wanted, sum));
        file = cached ? CachedFile{*cached, sum} : downloadAnew(cache, wanted, partial);
        if (!record.expected.isEmpty() && file.sha256 != record.expected &&
            !accepted.contains(file.sha256)) {
            record.refused = file.sha256;
            record.save();
            throwMismatch(wanted, record);
        }
        // A sign-in page must not become the file that later ones are held to.
        if (wanted.file.isEmpty()) {
            requireArchive(wanted, file.entry.folder + "/file");
        }
        record.expected = file.sha256;
        record.refused.clear();
        record.save();
    });
    return file;
}

void placeProgram(const QString& download, const QString& place) {
    makeFolder(QFileInfo(place).path());
    QFile file(download);
    if (!file.copy(place) ||
        !QFile::setPermissions(place, file.permissions() | QFile::ExeOwner | QFile::ExeGroup)) {
        throwFileError(place, file.errorString());
    }
}

QString topFolderOf(const QString& folder) {
    const QStringList partsOfARoot{"bin", "include", "lib", "lib64", "share"};
    QFileInfoList top = entriesOf(folder);
    top.removeIf([](const QFileInfo& info) {
        return info.fileName() == "__MACOSX" || info.fileName() == ".DS_Store";
    });
    return top.size() == 1 && isRealFolder(top[0]) && !partsOfARoot.contains(top[0].fileName())
               ? top[0].filePath()
               : folder;
}

} // namespace

QString expectedSha256(const Cache& cache, const WantedArchive& wanted) {
    return ChecksumRecord(cache, wanted).expected;
}

bool isCached(const Cache& cache, const WantedArchive& wanted) {
    const QString sha256 = expectedSha256(cache, wanted);
    return cache.has(unpackedKey(wanted, sha256)) || cache.has(downloadKey(wanted, sha256));
}

Archive provideArchive(const Cache& cache, const WantedArchive& wanted,
                       const QStringList& accepted) {
    const ChecksumRecord record(cache, wanted);
    QString sha256 = accepted.contains(record.refused) ? QString() : record.expected;
    std::optional<CacheEntry> entry = cache.find(unpackedKey(wanted, sha256));
    if (!entry) {
        const CachedFile whole = provideFile(cache, wanted, accepted);
        const QString path = whole.entry.folder + "/file";
        sha256 = whole.sha256;
        entry = cache.provide(unpackedKey(wanted, sha256), [&](const QString& folder) {
            if (wanted.file.isEmpty()) {
                unpack(path, folder, cache.stop(),
                       bytesOfActivity(cache, tr("Unpacking %1").arg(wanted.title)));
            } else {
                placeProgram(path, folder + "/" + wanted.file);
            }
        });
    }
    return {*entry, wanted.file.isEmpty() ? topFolderOf(entry->folder) : entry->folder, sha256};
}

QString publicUrl(const QString& url) {
    return displayed(QUrl(url));
}

void keepSignIn(const QString& home, const QString& url, const QString& user,
                const QString& secret) {
    saveCredentials(credentialsFile(home), QUrl(url), {user, secret});
}

} // namespace shakedown
