#include "jobs/checklist/rounds.h"

#include "checklist/matrix.h"
#include "jobs/checklist/entry_checks.h"
#include "jobs/checklist/source.h"
#include "jobs/job.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"
#include "store/rounds.h"

#include <QDir>
#include <QSysInfo>
#include <QThread>

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

QList<MatrixEntry> generatedEntries(const Source& source, const std::stop_token& stop) {
    constexpr double generatingSeconds = 600;
    const Workplace workplace(source.request, source.home, source.release);
    workplace.renew(stop);
    const QStringList written = std::get<MatrixGenerator>(source.checklist.matrix).command;
    const Variables values{{"python", pythonProgram({})},
                           {"source", workplace.source()},
                           {"origin", workplace.origin()},
                           {"version", source.release.version},
                           {"channel", source.request.channel}};
    static const QRegularExpression placeholder(R"(\$\{(\w+)\})");
    QStringList words;
    for (const QString& word : written) {
        words << substituted(word, placeholder, [&values](const QRegularExpressionMatch& found) {
            return values.value(found.captured(1), found.captured());
        });
    }
    const QString first = words.takeFirst();
    const QString program =
        first.contains('/') ? QDir(workplace.directory()).filePath(first) : first;
    const QString name = tr("what `%1` printed").arg(clipped(written.join(' '), 80));
    const Captured printed =
        capture({program, words, workplace.directory()}, stop, generatingSeconds);
    if (!printed.end.succeeded()) {
        throw Error::blocked(
            {.code = "generator-failed",
             .summary = tr("The matrix's generator, `%1`, failed.").arg(written.join(' ')),
             .evidence = printed.evidence()});
    }
    return entriesOf(parseMatrix(printed.output, name), name);
}

} // namespace

Round startRound(const RoundRequest& request, const std::stop_token& stop) {
    const Source source = readSource(request, stop);
    const QList<MatrixEntry> all =
        source.entries.isEmpty() ? generatedEntries(source, stop) : source.entries;
    Round round = unstartedRound(source);
    round.entries = chosenEntries(source.checklist, all, request.channel);
    round.started = QDateTime::currentDateTime();
    round.id = round.started.toString("yyyyMMdd-HHmmss-") + newRecordId().left(6);
    Rounds(dataHome()).create(round);
    return round;
}

QList<EntryWork> workFor(const Round& round,
                         const std::function<bool(const GridLine&, qsizetype)>& wanted) {
    const QList<Check>& checks = round.checklist.checks;
    QList<EntryWork> all;
    EntryWork once;
    for (const GridLine& line : gridOf(round).lines) {
        if (round.importedEntries.contains(line.entry.name)) {
            continue;
        }
        QStringList inside;
        EntryWork work{line.entry.name};
        bool entersEnvironment = false;
        for (qsizetype i = 0; i < checks.size(); ++i) {
            const Check& check = checks[i];
            if (!line.cells[i].applies || line.cells[i].job || check.isManual()) {
                continue;
            }
            if (!check.once && !check.buildsRepository()) {
                inside << check.name;
                entersEnvironment = entersEnvironment || wanted(line, i);
            } else if (wanted(line, i)) {
                (check.once ? once : work).checks << check.name;
            }
        }
        if (entersEnvironment) {
            work.checks = inside + work.checks;
        }
        all << work;
    }
    once.checks.removeDuplicates();
    all << once;
    all.removeIf([](const EntryWork& work) { return work.checks.isEmpty(); });
    return all;
}

QList<EntryWork> openWork(const Round& round) {
    return workFor(
        round, [](const GridLine& line, qsizetype check) { return line.cells[check].isOpen(); });
}

std::unique_ptr<Lock> lockRound(const QString& round) {
    // A window that asks whether it is held takes it for a moment.
    std::unique_ptr<Lock> lock;
    for (int tries = 0; !lock && tries < 20; ++tries) {
        QThread::msleep(tries == 0 ? 0 : 50);
        lock = Lock::ifFree(roundLockPath(dataHome(), round));
    }
    if (!lock) {
        throw Error::blocked({.code = "round-busy",
                              .summary = tr("This round's cells are still being run."),
                              .remedy = tr("Wait for that to end, or cancel it.")});
    }
    return lock;
}

void runHere(const QString& id, const QList<EntryWork>& work, const RoundWatcher& watcher,
             const std::stop_token& stop) {
    Rounds rounds(dataHome());
    const Round round = rounds.load(id);
    if (round.request.file.isEmpty()) {
        throw Error::input({.code = "imported-round",
                            .summary = tr("This round came in a bundle, so it cannot run here."),
                            .remedy = tr("Run its checklist, then import the bundle into that.")});
    }
    const std::unique_ptr<Lock> lock = lockRound(id);
    const Workplace workplace(round.request, round.home, round.release);
    Activity now;
    for (const EntryWork& one : work) {
        now.total += one.checks.size();
    }
    const EntryListener listener{
        [&](CellResult result) {
            result.id = newRecordId();
            result.time = QDateTime::currentDateTime();
            rounds.add(id, {result});
            ++now.done;
            watcher.recorded(result);
        },
        [&](const QString& check, const QString& run, const QString& text) {
            watcher.active({now.entry, check, run, text, now.done, now.total});
        }};
    for (const EntryWork& one : work) {
        throwIfCancelled(stop);
        now.entry = one.entry;
        runEntry(round, one, workplace, listener, stop);
    }
}

Machine thisMachine() {
    const QString file = dataHome() + "/site";
    const Lock lock(file + ".lock", {});
    if (!QFile::exists(file)) {
        writeFile(file, newRecordId().toUtf8());
    }
    // Machines may share a home folder.
    const QString host = QSysInfo::machineHostName();
    return {.site = digestOf(readFile(file) + host.toUtf8()),
            .host = host,
            .system = thisSystemTitle()};
}

} // namespace shakedown::qa
