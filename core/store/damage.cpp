#include "store/damage.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/shared_lock.h"
#include "store/connection.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QSqlError>
#include <QSqlQuery>
#include <QThread>

namespace shakedown {
namespace {

/// Holds the name of the folder to move to, so that a move that was cut short ends in the same.
QString markOf(const QString& home) {
    return storeFile(home) + ".damaged";
}

/// The mark becomes this once the store has been moved.
QString untoldMarkOf(const QString& home) {
    return storeFile(home) + ".set-aside";
}

QString folderNamedIn(const QString& mark) {
    const QString name = QString::fromUtf8(readFile(mark)).section('/', -1);
    return QFileInfo(mark).path() + "/damaged-" + name;
}

/// The user may have put a copy back since it was marked.
bool isSound(const QString& file) {
    if (QFileInfo(file).size() == 0) {
        return false;
    }
    Connection reading(file, "QSQLITE_OPEN_READONLY");
    reading.database().open();
    QSqlQuery check("PRAGMA integrity_check(1)", reading.database());
    return check.next() && check.value(0) == "ok";
}

void moveStore(const QString& home) {
    const QString folder = folderNamedIn(markOf(home));
    makeFolder(folder);
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
        QFile file(storeFile(home) + suffix);
        if (file.exists() && !file.rename(storeFile(folder) + suffix)) { // It never overwrites.
            throwFileError(file.fileName(), file.errorString());
        }
    }
    removePath(untoldMarkOf(home));
    if (QFile mark(markOf(home)); !mark.rename(untoldMarkOf(home))) {
        throwFileError(mark.fileName(), mark.errorString());
    }
}

} // namespace

QString storeFile(const QString& home) {
    return home + "/runs.sqlite";
}

QString storeUsersFile(const QString& home) {
    return storeFile(home) + ".users";
}

bool tellsOfDamage(const QSqlError& error) {
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int primary = error.nativeErrorCode().toInt() & 0xff;
    return primary == corrupt || primary == notADatabase;
}

void throwDamaged(const QString& home, const QString& why) {
    if (!QFile::exists(markOf(home))) {
        const QString unique = QUuid::createUuid().toString(QUuid::Id128).left(6);
        writeFile(markOf(home),
                  (QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-") + unique).toUtf8());
    }
    throw Error::blocked(
        {.code = "store-damaged",
         .summary = tr("The run history in %1 is damaged.").arg(storeFile(home)),
         .evidence = {why},
         .remedy = tr("Try again. Once no run is using the file, Shakedown sets it aside and "
                      "starts a new history.")});
}

bool setAsideIfMarked(const QString& home) {
    if (!QFile::exists(markOf(home))) {
        return true;
    }
    SharedLock users(storeUsersFile(home));
    if (!users.tryAlone()) {
        return false;
    }
    if (!QFile::exists(markOf(home))) {
        return true; // Another was quicker.
    }
    if (isSound(storeFile(home))) {
        removePath(markOf(home));
    } else {
        moveStore(home);
    }
    return true;
}

void withSoundStore(const QString& home, const std::function<void()>& work) {
    try {
        work();
        return;
    } catch (const Error& error) {
        if (error.diagnosis().code != "store-damaged") {
            throw;
        }
        // Long enough for others who have met the damage to let go, but not for a run to end.
        for (const QDeadlineTimer deadline(10'000); !setAsideIfMarked(home); QThread::msleep(20)) {
            if (deadline.hasExpired()) {
                throw;
            }
        }
    }
    work();
}

std::optional<Diagnosis> takeSetAsideNotice(const QString& home) {
    const QString mark = untoldMarkOf(home);
    QString folder;
    try {
        folder = QFile::exists(mark) ? folderNamedIn(mark) : QString();
    } catch (const Error&) {
        return std::nullopt; // Another has just taken it.
    }
    if (folder.isEmpty() || !QFile::remove(mark)) {
        return std::nullopt;
    }
    return Diagnosis{
        .code = "store-set-aside",
        .summary =
            tr("The run history was damaged. Shakedown moved it to %1 and started a new one.")
                .arg(folder),
        .remedy = tr("Nothing was deleted. The sqlite3 program's `.recover` may bring back the "
                     "earlier runs and checklist rounds.")};
}

QStringList damagedStores(const QString& home) {
    QStringList folders;
    for (const QFileInfo& folder : QDir(home).entryInfoList({"damaged-*"}, QDir::Dirs)) {
        folders << folder.filePath();
    }
    return folders;
}

} // namespace shakedown
