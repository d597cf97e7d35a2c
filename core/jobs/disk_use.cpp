#include "jobs/disk_use.h"

#include "environment/cache.h"
#include "jobs/project.h"
#include "jobs/revision_needs.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "store/damage.h"
#include "store/rounds.h"
#include "store/store.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

namespace shakedown {
namespace {

QString limitFile() {
    return dataHome() + "/disk-limit";
}

/// The folder, and the records beside it.
QStringList partsOf(const QString& folder) {
    const QFileInfo info(folder);
    QStringList parts{folder};
    for (const QFileInfo& record :
         info.dir().entryInfoList({info.fileName() + ".*"}, QDir::Files)) {
        parts << record.filePath();
    }
    return parts;
}

QDateTime latestChangeOf(const QStringList& paths) {
    QDateTime latest;
    for (const QString& path : paths) {
        latest = std::max(latest, QFileInfo(path).lastModified());
    }
    return latest;
}

/// Why, by the run's folder.
QMap<QString, QString> keptLogs() {
    const QSet<QString> signedOff = qa::Rounds(dataHome()).signedOffRuns();
    QMap<QString, QString> kept;
    for (const RunSummary& run : Store(dataHome()).allRuns()) {
        if (run.pinned || signedOff.contains(run.id)) {
            kept.insert(runFolder(dataHome(), run.id),
                        run.pinned ? tr("pinned") : tr("signed off"));
        }
    }
    return kept;
}

class Survey {
public:
    Survey(std::stop_token stop, ProgressSink progress)
        : m_stop(std::move(stop)), m_progress(std::move(progress)) {}

    QList<DiskItem> all() {
        const QString home = dataHome();
        m_items = Cache(home, m_stop).items();
        addRuns();
        addRounds();
        for (const QFileInfo& project : entriesOf(home + "/projects")) {
            addProject(project.filePath());
        }
        for (const QString& tool : foldersMatching(ownToolsFolder(), "*@*")) {
            const QString name = QFileInfo(tool).fileName().section('@', 0, 0);
            // conda lists each package as NAME-VERSION-BUILD.json.
            const QString listed =
                QDir(tool + "/conda-meta").entryList({name + "-[0-9]*"}).value(0);
            add({.kind = DiskKind::Tools,
                 .path = tool,
                 .title = (name + " " + listed.section('-', -2, -2)).trimmed()});
        }
        add({.kind = DiskKind::CompileCache,
             .path = home + "/ccache",
             .title = "ccache",
             .used = latestChangeOf(foldersMatching(home, "ccache/*"))});
        add({.kind = DiskKind::History,
             .path = storeFile(home),
             .title = tr("Results of all runs"),
             .keptBecause = tr("the history")});
        for (const QString& folder : damagedStores(home)) {
            add({.kind = DiskKind::History,
                 .path = folder,
                 .title = tr("A damaged history"),
                 .keptBecause = tr("set aside")});
        }
        add({.kind = DiskKind::History,
             .path = home + "/wine",
             .title = tr("Wine's prefix"),
             .keptBecause = tr("for the wine target")});
        std::ranges::stable_sort(
            m_items, {}, [](const DiskItem& item) { return std::pair(item.kind, -item.bytes); });
        return m_items;
    }

private:
    void add(DiskItem item) {
        m_progress({.activity = tr("Measuring %1").arg(item.title)});
        item.bytes = bytesIn(item.path, m_stop);
        item.used = item.used.isValid() ? item.used : QFileInfo(item.path).lastModified();
        if (item.keptBecause.isEmpty() && !item.lock.isEmpty() && Lock::isHeld(item.lock)) {
            item.keptBecause = tr("in use");
        }
        if (item.bytes > 0) {
            m_items << item;
        }
    }

    void addRuns() {
        const QMap<QString, QString> kept = keptLogs();
        for (const RunSummary& run : Store(dataHome()).allRuns()) {
            const QString id = projectIdOf(run.project);
            m_names.insert(id, projectName(run.project));
            m_lastRuns[id] = std::max(m_lastRuns.value(id), run.started);
            add({.kind = DiskKind::Logs,
                 .path = runFolder(dataHome(), run.id),
                 .title = dotted({m_names[id], run.revision, run.id}),
                 .used = run.started,
                 .keptBecause = kept.value(runFolder(dataHome(), run.id)),
                 .lock = runLockPath(dataHome(), run.id)});
        }
    }

    void addRounds() {
        for (const qa::RoundSummary& round : qa::Rounds(dataHome()).list()) {
            add({.kind = DiskKind::History,
                 .path = qa::roundFolder(dataHome(), round.id),
                 .title = dotted({round.checklist, round.id}),
                 .used = round.started,
                 .keptBecause = tr("a checklist's record")});
        }
    }

    void addProject(const QString& folder) {
        const QString id = QFileInfo(folder).fileName();
        const QString name = m_names.value(id, tr("A project with no runs"));
        const QString lock = folder + "/workspaces.lock";
        // It holds the uncommitted changes that saved runs tested.
        add({.kind = DiskKind::History,
             .path = folder,
             .title = tr("%1: mirror and settings").arg(name),
             .keptBecause = tr("saved runs need it")});
        static const QRegularExpression ours(R"(\A(?:head|base|ref|ci)(?:-[a-z0-9-]+)?\z)");
        for (const QString& work : workFoldersOf(folder)) {
            for (const QFileInfo& info : entriesOf(work)) {
                if (!isRealFolder(info) || !info.fileName().contains(ours)) {
                    continue;
                }
                const bool isBuild = info.fileName().contains('-');
                const QDateTime changed = latestChangeOf(partsOf(info.filePath()));
                add({.kind = isBuild ? DiskKind::Builds : DiskKind::Workspaces,
                     .path = info.filePath(),
                     .title = name + ": " + info.fileName(),
                     .used = isBuild ? changed : std::max(changed, m_lastRuns.value(id)),
                     .lock = lock});
            }
        }
    }

    std::stop_token m_stop;
    ProgressSink m_progress;
    QList<DiskItem> m_items;
    QMap<QString, QString> m_names; ///< These two by the project's id.
    QMap<QString, QDateTime> m_lastRuns;
};

/// Any project's run may be using a tool or the compile cache.
bool anyRunIsUnderWay() {
    return std::ranges::any_of(entriesOf(dataHome() + "/projects"), [](const QFileInfo& project) {
        return Lock::isHeld(project.filePath() + "/workspaces.lock");
    });
}

bool removeItem(const DiskItem& item) {
    if (item.kind == DiskKind::Cache) {
        return Cache(dataHome()).remove(item.path);
    }
    if (item.lock.isEmpty()) {
        if (anyRunIsUnderWay()) {
            return false;
        }
        // Renamed first, so that half a tool is never taken for a whole one.
        const QString doomed =
            QString(item.path).replace(item.path.lastIndexOf('/'), 1, "/removed-");
        removePath(doomed);
        removePath(QDir().rename(item.path, doomed) ? doomed : item.path);
        return true;
    }
    const std::unique_ptr<Lock> lock = Lock::ifFree(item.lock);
    if (!lock) {
        return false;
    }
    QStringList parts = partsOf(item.path);
    std::ranges::reverse(parts); // Without its records, what is left of a folder is not reused.
    if (item.kind == DiskKind::Logs) {
        parts.clear();
        std::ranges::transform(entriesOf(item.path), std::back_inserter(parts),
                               &QFileInfo::filePath);
        parts.removeAll(item.lock);
    }
    std::ranges::for_each(parts, removePath);
    return true;
}

} // namespace

QList<DiskItem> diskItems(const std::stop_token& stop, const ProgressSink& progress) {
    return Survey(stop, progress).all();
}

QList<DiskItem> itemsBeyond(QList<DiskItem> items, qint64 bytes, const QDateTime& spared) {
    qint64 excess = bytesOf(items) - bytes;
    // A log cannot be made again, so those go last. A tool takes consent to install, so it stays.
    std::ranges::stable_sort(items, {}, [](const DiskItem& item) {
        return std::pair(item.kind == DiskKind::Logs, item.used);
    });
    QList<DiskItem> beyond;
    for (const DiskItem& item : std::as_const(items)) {
        if (excess > 0 && item.keptBecause.isEmpty() && item.kind != DiskKind::Tools &&
            (!spared.isValid() || item.used < spared)) {
            beyond << item;
            excess -= item.bytes;
        }
    }
    return beyond;
}

QList<DiskItem> removeItems(const QList<DiskItem>& items, const std::stop_token& stop,
                            const ProgressSink& progress) {
    const QMap<QString, QString> kept = keptLogs();
    QList<DiskItem> removed;
    qint64 done = 0;
    for (const DiskItem& item : items) {
        throwIfCancelled(stop);
        progress({done++, items.size(), tr("Cleaning")});
        if (item.keptBecause.isEmpty() && !kept.contains(item.path) && removeItem(item)) {
            removed << item;
        }
    }
    return removed;
}

qint64 diskLimit() {
    return readFileOrEmpty(limitFile()).toLongLong();
}

void setDiskLimit(qint64 bytes) {
    writeFile(limitFile(), QByteArray::number(bytes));
}

qint64 gigabytesIn(const QString& text) {
    static const QRegularExpression form(R"(\A(\d{1,6}(?:\.\d+)?)\s*(?:G|GB|GiB)?\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    const double number = form.match(text.trimmed()).captured(1).toDouble();
    if (!text.trimmed().isEmpty() && number <= 0) {
        throw Error::input(
            {.code = "bad-options",
             .summary = tr("“%1” is not a size in gigabytes, such as 20 or 1.5.").arg(text)});
    }
    return std::llround(std::ceil(number * (1 << 30)));
}

QList<DiskItem> keepWithinLimit(const QDateTime& spared, const std::stop_token& stop) {
    const ProgressSink unseen = [](const Progress&) {
    };
    const qint64 limit = diskLimit();
    return limit > 0
               ? removeItems(itemsBeyond(diskItems(stop, unseen), limit, spared), stop, unseen)
               : QList<DiskItem>();
}

} // namespace shakedown
