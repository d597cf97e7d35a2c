#include "jobs/checklist/slurm_folder.h"

#include "formats/json.h"
#include "jobs/checklist/bundles.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "store/rounds.h"

#include <QDir>
#include <QHash>

#include <atomic>
#include <filesystem>
#include <thread>

namespace shakedown::qa {
namespace {

using NodeClock = std::chrono::steady_clock;

/// Slurm signals all of a job's processes at once, so a check may end of that signal, even with
/// exit code 0, just before Shakedown hears of it.
constexpr std::chrono::seconds signalSpread{1};

Round withoutRecords(Round round) {
    round.results.clear();
    round.waivers.clear();
    round.signOffs.clear();
    round.jobs.clear();
    return round;
}

QStringList projectFoldersOf(const Round& round) {
    QStringList folders;
    for (const QString& location : {round.request.project, round.home.repository}) {
        if (!location.isEmpty()) {
            folders << "/projects/" + projectIdOf(location);
        }
    }
    folders.removeDuplicates();
    return folders;
}

/// A mirror's lock does not reach across data folders, so each job writes to a copy. Objects never
/// change, and are shared by hard links where the file system has them.
void copyMirror(const QString& from, const QString& to, const std::stop_token& stop) {
    walkFolder(from, [&](const QFileInfo& info) {
        throwIfCancelled(stop);
        const QString name = info.filePath().mid(from.size());
        if (info.isDir()) {
            makeFolder(to + name);
            return true;
        }
        makeFolder(QFileInfo(to + name).path());
        std::error_code unlinked = std::make_error_code(std::errc::not_supported);
        if (name.contains("/objects/") && !name.startsWith("/refs/")) {
            std::filesystem::create_hard_link(info.filePath().toStdU16String(),
                                              (to + name).toStdU16String(), unlinked);
        }
        // The submitter may fetch meanwhile, and its temporary files come and go.
        if (QFile file(info.filePath()); unlinked && !file.copy(to + name) && file.exists()) {
            throwFileError(to + name, file.errorString());
        }
        return true;
    });
}

void borrowFrom(const QString& submitter, const Round& round, const std::stop_token& stop) {
    const QString home = dataHome();
    for (const QString& project : projectFoldersOf(round)) {
        copyMirror(submitter + project + "/mirror.git", home + project + "/mirror.git", stop);
    }
    for (const char* name : {"/tools", "/ccache", "/trusted-commits"}) {
        if (QFile shared(submitter + name); shared.exists() && !shared.link(home + name)) {
            throwFileError(home + name, shared.errorString());
        }
    }
}

/// The results that no signal to the job can have touched. If `failure` is set, it ended the work.
QList<CellResult> soundResults(const QString& round, const EntryWork& work,
                               const RoundWatcher& watcher, const std::stop_token& stop,
                               std::exception_ptr& failure) {
    std::atomic<NodeClock::time_point> signalled = NodeClock::time_point::max();
    const std::stop_callback onSignal(stop, [&signalled] { signalled = NodeClock::now(); });
    QHash<QString, NodeClock::time_point> times;
    RoundWatcher timing = watcher;
    timing.recorded = [&](const RoundRecord& record) {
        if (const auto* result = std::get_if<CellResult>(&record)) {
            times.insert(result->id, NodeClock::now());
        }
        watcher.recorded(record);
    };
    try {
        runHere(round, {work}, timing, stop);
        std::this_thread::sleep_for(signalSpread);
        throwIfCancelled(stop);
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    QList<CellResult> results = Rounds(dataHome()).load(round).results;
    results.removeIf([&](const CellResult& result) {
        return times.value(result.id, NodeClock::now()) + signalSpread > signalled.load();
    });
    return results;
}

} // namespace

SlurmFolder::SlurmFolder(const QString& round, const SlurmJob& job)
    : m_path(roundFolder(dataHome(), round) + "/" + job.folder) {}

QString SlurmFolder::bundle(Outcome outcome) const {
    return m_path + (outcome == Outcome::Finished ? "/finished." : "/unfinished.") + bundleSuffix;
}

void SlurmFolder::prepare(const Round& round, const EntryWork& work) const {
    Round copy = withoutRecords(round);
    if (!work.entry.isEmpty()) {
        copy.entries.removeIf([&](const MatrixEntry& entry) { return entry.name != work.entry; });
    }
    makeFolder(home());
    Rounds(home()).create(copy);
    for (const QString& project : projectFoldersOf(round)) {
        if (const QString name = project + "/settings.json"; QFile::exists(dataHome() + name)) {
            copyPath(dataHome() + name, home() + name);
        }
    }
    writeFile(m_path + "/order.json", jsonText({{"submitter", dataHome()},
                                                {"round", round.id},
                                                {"entry", work.entry},
                                                {"checks", work.checks}}));
}

void SlurmFolder::perform(const RoundWatcher& watcher, const std::stop_token& stop) const {
    // The data folder is removed at the end, so it had better be the job's own.
    if (dataHome() != QDir(home()).canonicalPath() ||
        !QFile::rename(m_path + "/order.json", m_path + "/started.json")) {
        throw Error::input({.code = "no-slurm-job",
                            .summary = tr("%1 holds no job that waits to be done.").arg(m_path),
                            .remedy = tr("Submit the cells with `checklist run --on slurm`.")});
    }
    const Json order = parseJson(readFile(m_path + "/started.json"));
    Round round = Rounds(dataHome()).load(textOf(order, "round"));
    borrowFrom(textOf(order, "submitter"), round, stop);

    std::exception_ptr failure;
    const EntryWork work{textOf(order, "entry"), order.at("checks").get<QStringList>()};
    round.results = soundResults(round.id, work, watcher, stop, failure);
    if (!failure || !round.results.isEmpty()) {
        round.id = newRecordId();
        Rounds(dataHome()).create(round);
        QStringList done;
        for (const CellResult& result : std::as_const(round.results)) {
            done << result.check;
        }
        writeFile(m_path + "/done.json", jsonText(done));
        exportBundle(round.id, bundle(Outcome::Unfinished), {});
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    removePath(home());
    if (QFile file(bundle(Outcome::Unfinished)); !file.rename(bundle(Outcome::Finished))) {
        throwFileError(file.fileName(), file.errorString());
    }
}

bool SlurmFolder::wasStarted() const {
    return QFile::exists(m_path + "/started.json");
}

SlurmFolder::Outcome SlurmFolder::outcome() const {
    // NFS remembers that a name was missing, but reads a changed folder again.
    const QStringList names = QDir(m_path).entryList(QDir::Files);
    for (const Outcome outcome : {Outcome::Finished, Outcome::Unfinished}) {
        if (names.contains(QFileInfo(bundle(outcome)).fileName())) {
            return outcome;
        }
    }
    return Outcome::None;
}

QStringList SlurmFolder::checksDone() const {
    const QString file = m_path + "/done.json";
    QStringList checks;
    for (const Json& name : QFile::exists(file) ? parseJson(readFile(file)) : Json()) {
        if (name.is_string()) {
            checks << name.get<QString>();
        }
    }
    return checks;
}

void SlurmFolder::noteCancelled() const {
    writeFile(m_path + "/cancelled", {});
}

bool SlurmFolder::wasCancelled() const {
    return QFile::exists(m_path + "/cancelled");
}

void SlurmFolder::clear(bool keepBundle) const {
    for (const QFileInfo& info : entriesOf(m_path)) {
        if (info.filePath() != output() && !(keepBundle && info.suffix() == bundleSuffix)) {
            removePath(info.filePath());
        }
    }
    QDir().rmdir(m_path);
}

} // namespace shakedown::qa
