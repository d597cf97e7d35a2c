#include "store/database.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"
#include "store/damage.h"

#include <QSqlError>

namespace shakedown {
namespace {

QStringList roundsStep() {
    return {
        "ALTER TABLE runs ADD COLUMN of_checklist INTEGER NOT NULL DEFAULT 0",
        R"(CREATE TABLE rounds (
           number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started INTEGER NOT NULL,
           checklist TEXT, request TEXT NOT NULL, records INTEGER NOT NULL DEFAULT 0,
           own_entries INTEGER NOT NULL, definition TEXT NOT NULL))",
        R"(CREATE TABLE round_records (
           round INTEGER NOT NULL, kind TEXT NOT NULL, identity TEXT, body TEXT NOT NULL,
           UNIQUE (round, kind, identity)))",
    };
}

/// Step N takes the schema from version N to N + 1. A released step is never edited.
/// `events`, `device_checks`, `runs.pinned`, `rounds.definition` and `round_records` are the
/// record; the rest indexes it for the history.
const QList<QStringList>& migrations() {
    static const QList<QStringList> steps{
        {
            R"(CREATE TABLE runs (
               number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started INTEGER NOT NULL,
               project TEXT NOT NULL, revision TEXT, commit_id TEXT, subject TEXT, base TEXT,
               target TEXT, hardware TEXT, verdict TEXT NOT NULL, partial INTEGER NOT NULL,
               sentence TEXT, seconds REAL))",
            "CREATE INDEX runs_by_project ON runs (project, target)",
            "CREATE TABLE events (run INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL)",
            "CREATE INDEX events_by_run ON events (run)",
            R"(CREATE TABLE outcomes (
               run INTEGER NOT NULL, entry TEXT NOT NULL, name TEXT NOT NULL, status TEXT NOT NULL,
               PRIMARY KEY (run, entry, name)) WITHOUT ROWID)",
            R"(CREATE TABLE measurements (
               name TEXT NOT NULL, run INTEGER NOT NULL, unit TEXT, value REAL,
               PRIMARY KEY (name, run)) WITHOUT ROWID)",
        },
        {
            "ALTER TABLE runs ADD COLUMN run_group TEXT",
            R"(CREATE TABLE device_checks (
               device TEXT NOT NULL, time INTEGER NOT NULL, driver TEXT, run TEXT,
               kind TEXT NOT NULL, body TEXT NOT NULL))",
            "CREATE INDEX device_checks_by_device ON device_checks (device, time)",
        },
        {
            // Earlier runs keep `indexed` at 0 until History::indexEarlierRuns has read them.
            "ALTER TABLE runs ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE runs ADD COLUMN content TEXT",
            "ALTER TABLE runs ADD COLUMN commit_time INTEGER",
            "ALTER TABLE runs ADD COLUMN merged_into TEXT",
            "ALTER TABLE runs ADD COLUMN driver TEXT",
            "ALTER TABLE runs ADD COLUMN build_type TEXT",
            "ALTER TABLE runs ADD COLUMN setup TEXT",
            "ALTER TABLE runs ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE outcomes ADD COLUMN seconds REAL",
            "ALTER TABLE outcomes ADD COLUMN flaky INTEGER",
            "ALTER TABLE measurements ADD COLUMN better TEXT",
            "ALTER TABLE measurements ADD COLUMN threshold REAL",
            "CREATE INDEX runs_by_content ON runs (content, setup)",
            "CREATE INDEX runs_under_way ON runs (id) WHERE verdict = 'running'",
            "CREATE INDEX failures ON outcomes (run) WHERE status = 'failed'",
            "CREATE INDEX measurements_by_run ON measurements (run)",
            "CREATE UNIQUE INDEX baselines ON runs (project, target) WHERE pinned",
            R"(CREATE TRIGGER baselines_stay BEFORE DELETE ON runs WHEN old.pinned
               BEGIN SELECT RAISE(ABORT, 'A pinned baseline cannot be removed'); END)",
            R"(CREATE TRIGGER baselines_stay_whole BEFORE DELETE ON events
               WHEN (SELECT pinned FROM runs WHERE number = old.run)
               BEGIN SELECT RAISE(ABORT, 'A pinned baseline cannot be removed'); END)",
        },
        roundsStep()};
    return steps;
}

[[noreturn]] void throwStoreError(const QString& home, const QSqlError& error) {
    if (tellsOfDamage(error)) {
        throwDamaged(home, error.text());
    }
    throw Error::blocked(
        {.code = "store-failed",
         .summary = tr("The run history in %1 cannot be used.").arg(storeFile(home)),
         .evidence = {error.text()},
         .remedy = tr("Check the free disk space, and that you may write to it, its folder and "
                      "its -wal and -shm files. Or set SHAKEDOWN_HOME to another folder.")});
}

void requireKnownVersion(const QString& home, int version) {
    if (version > migrations().size()) {
        throw Error::blocked(
            {.code = "store-too-new",
             .summary = tr("A newer Shakedown wrote %1.").arg(storeFile(home)),
             .remedy = tr("Update Shakedown, or set SHAKEDOWN_HOME to another folder.")});
    }
}

/// Throws for a store that must be left as it is. A connection that may write cannot be used to
/// tell, because on closing it empties the -wal file into the store, and deletes it.
void inspect(const QString& home) {
    const bool hasLog = QFileInfo(storeFile(home) + "-wal").size() > 0;
    if (const QFileInfo file(storeFile(home)); hasLog && file.exists() && file.size() == 0) {
        throwDamaged(home, tr("It is empty, but its -wal file is not."));
    }
    Connection reading(storeFile(home), "QSQLITE_OPEN_READONLY");
    if (!reading.database().open()) {
        return;
    }
    QSqlQuery query("PRAGMA user_version", reading.database());
    if (query.next()) {
        requireKnownVersion(home, query.value(0).toInt());
        query.exec("SELECT count(*) FROM sqlite_master");
    }
    if (tellsOfDamage(query.lastError())) {
        throwDamaged(home, query.lastError().text());
    }
}

} // namespace

Rows::Rows(const QSqlDatabase& database, QString home)
    : QSqlQuery(database), m_home(std::move(home)) {}

bool Rows::next() {
    const bool found = QSqlQuery::next();
    if (!found && lastError().isValid()) {
        throwStoreError(m_home, lastError());
    }
    return found;
}

Database::Database(QString home) : m_home(std::move(home)) {
    makeFolder(m_home);
    setAsideIfMarked(m_home);
    withSoundStore(m_home, [this] {
        try {
            open();
        } catch (const Error&) {
            close();
            throw;
        }
    });
}

void Database::open() {
    m_users = std::make_unique<SharedLock>(storeUsersFile(m_home));
    m_users->share();
    inspect(m_home);
    m_connection = std::make_unique<Connection>(storeFile(m_home), QString());
    if (!m_connection->database().open()) {
        throwStoreError(m_home, m_connection->database().lastError());
    }
    if (version() != migrations().size()) {
        const Lock lock(storeFile(m_home) + ".lock", {});
        migrate();
    }
    run("PRAGMA synchronous = NORMAL");
}

void Database::close() {
    m_prepared.clear();
    m_connection.reset();
    m_users.reset();
}

int Database::version() {
    Rows& query = run("PRAGMA user_version");
    const int number = query.next() ? query.value(0).toInt() : 0;
    query.finish();
    return number;
}

void Database::migrate() {
    const int found = version();
    requireKnownVersion(m_home, found);
    run("PRAGMA journal_mode = WAL").finish();
    run("BEGIN IMMEDIATE");
    for (const QStringList& step : migrations().mid(found)) {
        for (const QString& statement : step) {
            run(statement);
        }
    }
    run(QString("PRAGMA user_version = %1").arg(migrations().size()));
    run("COMMIT");
}

Rows& Database::run(const QString& statement, const QVariantList& values) {
    const auto [at, isNew] = m_prepared.try_emplace(statement, m_connection->database(), m_home);
    Rows& query = at->second;
    if (isNew) {
        query.setForwardOnly(true);
        if (!query.prepare(statement)) {
            throwStoreError(m_home, query.lastError());
        }
    }
    for (int i = 0; i < values.size(); ++i) {
        query.bindValue(i, values[i]);
    }
    if (!query.exec()) {
        throwStoreError(m_home, query.lastError());
    }
    return query;
}

void Database::transact(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        // After some failures SQLite has done that itself.
        QSqlQuery(m_connection->database()).exec("ROLLBACK");
        throw;
    }
}

} // namespace shakedown
