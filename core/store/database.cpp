#include "store/database.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"

#include <QSqlError>
#include <QUuid>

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

} // namespace

Database::Connection::Connection() : name(QUuid::createUuid().toString()) {}

Database::Connection::~Connection() {
    QSqlDatabase::removeDatabase(name);
}

Database::Database(const QString& home)
    : m_database(QSqlDatabase::addDatabase("QSQLITE", m_connection.name)) {
    makeFolder(home);
    m_database.setDatabaseName(home + "/runs.sqlite");
    m_database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    if (!m_database.open()) {
        fail(m_database.lastError().text());
    }
    if (version() != migrations().size()) {
        const Lock lock(home + "/runs.sqlite.lock", {});
        migrate();
    }
    run("PRAGMA synchronous = NORMAL");
}

int Database::version() {
    QSqlQuery& query = run("PRAGMA user_version");
    const int number = query.next() ? query.value(0).toInt() : 0;
    query.finish();
    return number;
}

void Database::migrate() {
    const int found = version();
    if (found > migrations().size()) {
        throw Error::blocked(
            {.code = "store-too-new",
             .summary = tr("A newer Shakedown wrote %1.").arg(m_database.databaseName()),
             .remedy = tr("Update Shakedown, or set SHAKEDOWN_HOME to another folder.")});
    }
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

QSqlQuery& Database::run(const QString& statement, const QVariantList& values) {
    const auto [at, isNew] = m_prepared.try_emplace(statement, m_database);
    QSqlQuery& query = at->second;
    if (isNew) {
        query.setForwardOnly(true);
        if (!query.prepare(statement)) {
            fail(query.lastError().text());
        }
    }
    for (int i = 0; i < values.size(); ++i) {
        query.bindValue(i, values[i]);
    }
    if (!query.exec()) {
        fail(query.lastError().text());
    }
    return query;
}

void Database::transact(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        QSqlQuery(m_database).exec("ROLLBACK"); // After some failures SQLite has done that itself.
        throw;
    }
}

void Database::fail(const QString& why) const {
    throw Error::blocked(
        {.code = "store-failed",
         .summary = tr("The run history in %1 cannot be used.").arg(m_database.databaseName()),
         .evidence = {why},
         .remedy = tr("Check its permissions and the free disk space. If the file is damaged, "
                      "move it aside to start a new history.")});
}

} // namespace shakedown
