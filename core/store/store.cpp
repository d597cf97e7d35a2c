#include "store/store.h"

#include "model/text.h"
#include "process/lock.h"
#include "store/database.h"
#include "store/event_codec.h"

namespace shakedown {
namespace {

template <NamedEnum Enum>
Enum enumIn(const QSqlQuery& row, const char* column, Enum whenUnknown) {
    return fromName<Enum>(row.value(column).toString().toStdString()).value_or(whenUnknown);
}

RunSummary summaryFrom(const QSqlQuery& row) {
    const auto text = [&row](const char* column) {
        return row.value(column).toString();
    };
    return {.id = text("id"),
            .started = QDateTime::fromMSecsSinceEpoch(row.value("started").toLongLong()),
            .project = text("project"),
            .revision = text("revision"),
            .commit = text("commit_id"),
            .subject = text("subject"),
            .base = text("base"),
            .target = text("target"),
            .hardware = text("hardware"),
            .verdict = enumIn(row, "verdict", Verdict::Error),
            .partial = row.value("partial").toBool(),
            .sentence = text("sentence"),
            .seconds = row.value("seconds").toDouble(),
            .grouped = !text("run_group").isEmpty()};
}

/// A software device's UUID changes with its version.
QString deviceKey(const Target& target) {
    const QString place = target.pci.isEmpty() ? target.uuid : target.pci;
    return QStringList{nameOf(target.api), target.device, target.software ? "" : place}.join('|');
}

} // namespace

QString runFolder(const QString& home, const QString& id) {
    return home + "/runs/" + id;
}

QString runLockPath(const QString& home, const QString& id) {
    return runFolder(home, id) + "/recording.lock";
}

Store::Store(QString home)
    : m_home(std::move(home)), m_database(std::make_unique<Database>(m_home)) {}

Store::~Store() = default;

void Store::markInterrupted() {
    QStringList ids;
    for (auto& row = m_database->run("SELECT id FROM runs WHERE verdict = 'running'");
         row.next();) {
        ids << row.value(0).toString();
    }
    for (const QString& id : ids) {
        if (!Lock::isHeld(runLockPath(m_home, id))) {
            m_database->run(
                "UPDATE runs SET verdict = 'interrupted' WHERE id = ? AND verdict = 'running'",
                {id});
        }
    }
}

std::vector<RunSummary> Store::runs(const QString& project) {
    markInterrupted();
    QSqlQuery& row =
        m_database->run("SELECT * FROM runs WHERE ? OR project = ? ORDER BY number DESC",
                        {project.isEmpty(), project});
    std::vector<RunSummary> summaries;
    while (row.next()) {
        summaries.push_back(summaryFrom(row));
    }
    return summaries;
}

Run Store::load(const QString& id) {
    markInterrupted();
    QSqlQuery& row = m_database->run(R"(SELECT kind, body, verdict FROM events JOIN runs
                                        ON run = number WHERE id = ? ORDER BY events.rowid)",
                                     {id});
    Run run;
    bool interrupted = false;
    while (row.next()) {
        run.apply(decode({row.value(0).toString(), row.value(1).toString()}));
        interrupted = row.value(2) == nameOf(Verdict::Interrupted);
    }
    if (run.id.isEmpty()) {
        throw Error::input({.code = "unknown-run",
                            .summary = tr("There is no run “%1”.").arg(id),
                            .remedy = tr("`shakedown-cli runs` lists them.")});
    }
    if (interrupted) {
        run.apply(RunFinished{.verdict = Verdict::Interrupted});
    }
    return run;
}

RecentOutcomes Store::recentOutcomes(const QString& id) {
    QSqlQuery& row = m_database->run(
        R"(SELECT entry, name, status FROM outcomes WHERE run IN (
               SELECT other.number FROM runs AS other JOIN runs AS this USING (project, target)
               WHERE this.id = ? AND other.number <= this.number
                 AND EXISTS (SELECT 1 FROM outcomes WHERE run = other.number)
               ORDER BY other.number DESC LIMIT 10)
           ORDER BY run)",
        {id});
    RecentOutcomes outcomes;
    while (row.next()) {
        outcomes[{row.value(0).toString(), row.value(1).toString()}]
            << enumIn(row, "status", Status::Skipped);
    }
    return outcomes;
}

std::vector<Measurement> Store::measurements(const QString& id, const QString& benchmark) {
    QSqlQuery& row = m_database->run(
        R"(SELECT other.*, theirs.value AS value
           FROM runs AS this JOIN runs AS other USING (project, target)
           JOIN measurements AS ours ON ours.run = this.number
           JOIN measurements AS theirs ON theirs.run = other.number AND theirs.name = ours.name
           WHERE this.id = ? AND ours.name = ? AND theirs.unit IS ours.unit
             AND theirs.value IS NOT NULL
           ORDER BY other.number)",
        {id, benchmark});
    std::vector<Measurement> values;
    while (row.next()) {
        values.push_back({summaryFrom(row), row.value("value").toDouble()});
    }
    return values;
}

std::vector<Run> Store::group(const QString& name) {
    QStringList ids;
    for (auto& row =
             m_database->run("SELECT id FROM runs WHERE run_group = ? ORDER BY number", {name});
         row.next();) {
        ids << row.value(0).toString();
    }
    std::vector<Run> all;
    std::ranges::transform(ids, std::back_inserter(all), std::bind_front(&Store::load, this));
    return all;
}

void Store::addChecks(const Target& target, const DeviceChecks& record) {
    m_database->run("BEGIN IMMEDIATE");
    for (const SmokeCheck& check : record.checks) {
        const StoredEvent stored = encode(check);
        m_database->run("INSERT INTO device_checks VALUES (?, ?, ?, ?, ?, ?)",
                        {deviceKey(target), record.time.toMSecsSinceEpoch(), record.driver,
                         record.run, stored.kind, stored.body});
    }
    m_database->run("COMMIT");
}

std::vector<DeviceChecks> Store::checksOf(const Target& target) {
    QSqlQuery& row = m_database->run(
        R"(SELECT * FROM device_checks WHERE device = ? AND time IN (
               SELECT DISTINCT time FROM device_checks WHERE device = ? ORDER BY time DESC LIMIT 100)
           ORDER BY time, run, rowid)",
        {deviceKey(target), deviceKey(target)});
    std::vector<DeviceChecks> records;
    while (row.next()) {
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(row.value("time").toLongLong());
        const QString run = row.value("run").toString();
        if (records.empty() || records.back().time != time || records.back().run != run) {
            records.push_back({time, row.value("driver").toString(), run});
        }
        records.back().checks.push_back(std::get<SmokeCheck>(
            decode({row.value("kind").toString(), row.value("body").toString()})));
    }
    return records;
}

} // namespace shakedown
