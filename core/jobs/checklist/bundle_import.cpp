#include "jobs/checklist/bundle_format.h"
#include "jobs/checklist/bundle_merging.h"
#include "jobs/checklist/bundle_reading.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"
#include "store/arrivals.h"
#include "store/rounds.h"
#include "store/store.h"

#include <QFile>
#include <QTemporaryDir>

namespace shakedown::qa {
namespace bundle {
namespace {

/// Leaves of a run what tells how it went, and nothing that the window would offer to act on.
struct Disarming {
    QString project;
    QString machine;

    void operator()(RunStarted& start) const {
        RunRequest& request = start.request;
        request.project = project;
        request.machine = request.machine.isEmpty() ? machine : request.machine;
        request.recipeFile.clear();
        request.group.clear();
        request.targets.clear();
    }

    void operator()(RevisionResolved& revision) const { revision.workspace.clear(); }

    void operator()(Note& note) const {
        note.fixes.clear();
        note.diagnosis.defines.clear();
    }

    void operator()(Cause& cause) const {
        cause.fixes.clear();
        cause.folderHelps = false;
        cause.diagnosis.defines.clear();
    }

    void operator()(auto& /*harmless*/) const {}
};

/// Files are put in place before the records that name them, and taken back if those fail.
class Landing {
public:
    explicit Landing(QString unpacked) : m_unpacked(std::move(unpacked)) {}
    Q_DISABLE_COPY_MOVE(Landing)

    ~Landing() {
        for (const QString& path : std::as_const(m_placed)) {
            QFile::remove(path);
        }
    }

    /// Returns whether it was new here.
    bool addRun(CarriedRun run, const Disarming& disarming) {
        for (Event& event : run.events) {
            std::visit(disarming, event);
        }
        if (m_store.has(run.id) && !continuesItsCopy(run)) {
            return false;
        }
        for (const QString& log : std::as_const(run.logs)) {
            place(logName(run.id, log), runFolder(dataHome(), run.id) + '/' + log);
        }
        m_arrivals.runs.push_back(std::move(run.events));
        return true;
    }

    /// Returns how many of its records were new here.
    qsizetype addRound(Round round, const QSet<QString>& known) {
        for (CellResult& result : round.results) {
            if (!known.contains(result.id)) {
                for (QString& name : result.screenshots) {
                    name = placeScreenshot(name, roundFolder(dataHome(), round.id));
                }
            }
        }
        const qsizetype added = (recordIdsOf(round) - known).size();
        m_arrivals.round = std::move(round);
        return added;
    }

    void commit() {
        storeArrivals(dataHome(), m_arrivals);
        m_placed.clear();
    }

private:
    /// A run that was under way when it first came may come again with more to tell.
    bool continuesItsCopy(const CarriedRun& run) {
        const std::vector<Event> copy = m_store.wholeRecordOf(run.id);
        const auto& start = std::get<RunStarted>(run.events.front());
        const auto& copysStart = std::get<RunStarted>(copy.front());
        const bool ended = std::get<RunFinished>(run.events.back()).verdict != Verdict::Interrupted;
        return std::get<RunFinished>(copy.back()).verdict == Verdict::Interrupted &&
               copysStart.request.machine == start.request.machine &&
               copysStart.time == start.time && run.events.size() + (ended ? 1 : 0) > copy.size();
    }

    /// Returns its name here, which is another if a different picture has its own.
    QString placeScreenshot(const QString& name, const QString& folder) {
        const QString source = m_unpacked + '/' + screenshotName(name);
        if (!QFile::exists(source)) {
            return name;
        }
        const QByteArray picture = readFile(source);
        const bool taken =
            QFile::exists(folder + '/' + name) && !haveSameContent(source, folder + '/' + name);
        QString own = taken ? digestOf(picture) + ".png" : name;
        if (const QString path = folder + '/' + own; !QFile::exists(path)) {
            writeFile(path, picture);
            m_placed << path;
        }
        return own;
    }

    void place(const QString& name, const QString& path) {
        makeFolder(QFileInfo(path).path());
        const bool replaces = QFile::remove(path);
        QFile file(m_unpacked + '/' + name);
        file.setPermissions(file.permissions() & ~(QFile::ExeOwner | QFile::ExeUser |
                                                   QFile::ExeGroup | QFile::ExeOther));
        if (!file.rename(path)) {
            throwFileError(path, file.errorString());
        }
        if (!replaces) {
            m_placed << path;
        }
    }

    QString m_unpacked;
    Store m_store{dataHome()};
    Arrivals m_arrivals;
    QStringList m_placed;
};

/// `theirs` as this machine is to hold it, in `ours`.
Round adopted(Round theirs, const Round& ours, const QString& project, const QString& site) {
    theirs.id = ours.id;
    theirs.request = {.project = project, .channel = theirs.request.channel};
    theirs.home = {};
    for (CellResult& result : theirs.results) {
        result.machine.site = site.isEmpty() ? result.machine.site : site;
    }
    return theirs;
}

} // namespace
} // namespace bundle

Imported importBundle(const ImportOrder& order, const std::stop_token& stop) {
    QString project =
        order.project.isEmpty() ? QString() : Project(order.project).source().location;
    // The system's temporary folder may be in memory, and logs are moved from here, not copied.
    makeFolder(dataHome());
    const QTemporaryDir scratch(dataHome() + "/import-XXXXXX");
    if (!scratch.isValid()) {
        throwFileError(dataHome(), scratch.errorString());
    }
    bundle::Contents contents = bundle::readBundle(order.file, scratch.path(), stop);
    if (!contents.round && !order.round.isEmpty()) {
        throw Error::input(
            {.code = "bad-bundle",
             .summary = tr("%1 holds a single run, and no checklist's round.").arg(order.file),
             .remedy = tr("Import it in History, or without --into.")});
    }
    // What one import finds missing, another must not add meanwhile.
    const Lock lock(dataHome() + "/bundles.lock", stop);
    bundle::Landing landing(scratch.path());
    Imported imported;
    if (contents.round) {
        const Round ours = bundle::roundToMergeInto(*contents.round, order);
        project = ours.request.project.isEmpty() ? project : ours.request.project;
        imported.round = ours.id;
        imported.added = landing.addRound(
            bundle::adopted(*contents.round, ours, project, order.site), bundle::recordIdsOf(ours));
    }
    for (bundle::CarriedRun& run : contents.runs) {
        throwIfCancelled(stop);
        const QString id = run.id;
        const bool isNew = landing.addRun(std::move(run), {project, contents.machine});
        if (!contents.round) {
            imported = {.run = id, .added = isNew ? 1 : 0};
        }
    }
    landing.commit();
    return imported;
}

} // namespace shakedown::qa
