// What is slow to get and the same for every project: downloads, what they unpack to, source
// builds and Python environments. Each entry is known by what went into it.
//
// An entry counts only once its record is written, which is last, and only while its files are as
// they were then.
#pragma once

#include "model/disk_item.h"
#include "model/stage.h"
#include "process/lock.h"

#include <memory>

namespace shakedown {

/// The last three change as they are used, so only open() takes them.
enum class CacheKind { Download, Unpacked, Built, Python, Partial, Git, Fetched };

constexpr auto namesOf(CacheKind /*tag*/) {
    return std::array{"downloads", "unpacked", "built", "python", "partial", "git", "fetched"};
}

struct CacheKey {
    CacheKind kind = CacheKind::Download;
    QString content; ///< All that decides what the entry holds.
    QString title;
};

/// While it or a copy lives, the folder is neither cleaned nor made anew.
struct CacheEntry {
    QString folder;
    std::shared_ptr<Lock> lease;
    bool wasChanged = false; ///< Something had written to it, so it was made anew.
};

class Cache {
public:
    using Maker = std::function<void(const QString& folder)>;

    /// `home` is Shakedown's data folder, which records where the cache is.
    explicit Cache(QString home, std::stop_token stop = {}, ProgressSink progress = {});

    [[nodiscard]] const QString& home() const { return m_home; }
    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }
    void report(const Progress& progress) const;

    /// Without waiting, and without looking at its files.
    [[nodiscard]] bool has(const CacheKey& key) const;

    [[nodiscard]] QString folderOf(const CacheKey& key) const;

    /// Empty unless it is there, whole and unchanged.
    [[nodiscard]] std::optional<CacheEntry> find(const CacheKey& key) const;

    /// If it is not, `make` fills an empty folder, while others who want it wait.
    [[nodiscard]] CacheEntry provide(const CacheKey& key, const Maker& make) const;

    /// `work` has the folder to itself, with whatever was left in it.
    CacheEntry open(const CacheKey& key, const Maker& work = {}) const;

    /// Also what a killed Shakedown left unfinished.
    [[nodiscard]] QList<DiskItem> items() const;

    /// False if it is in use.
    [[nodiscard]] bool remove(const QString& entryFolder) const;

    /// Into a folder of its own in `parent`, or back home if that is empty. Source builds and
    /// environments hold their own paths, so they are dropped. Throws an Error if any is in use.
    void moveTo(const QString& parent);

private:
    [[nodiscard]] Lock lockOf(const QString& entryFolder, const CacheKey& key) const;
    [[nodiscard]] QStringList entryFolders() const;

    QString m_home;
    QString m_folder;
    std::stop_token m_stop;
    ProgressSink m_progress;
};

} // namespace shakedown
