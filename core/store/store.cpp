#include "store/store.h"

#include "store/database.h"
#include "store/event_codec.h"
#include "store/run_record.h"

namespace shakedown {
namespace {

/// A software device's UUID changes with its version.
QString deviceKey(const Target& target) {
    const QString place = target.pci.isEmpty() ? target.uuid : target.pci;
    return QStringList{nameOf(target.api), target.device, target.software ? "" : place}.join('|');
}

std::vector<RunSummary> summariesIn(Rows& row) {
    std::vector<RunSummary> summaries;
    while (row.next()) {
        summaries.push_back(summaryFrom(row.record()));
    }
    return summaries;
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
    closeAbandonedRuns(*m_database, m_home);
}

std::vector<RunSummary> Store::runs(const QString& project) {
    markInterrupted();
    return summariesIn(m_database->run(
        "SELECT * FROM runs WHERE NOT of_checklist AND (? OR project = ?) ORDER BY number DESC",
        {project.isEmpty(), project}));
}

std::vector<RunSummary> Store::allRuns() {
    markInterrupted();
    return summariesIn(m_database->run("SELECT * FROM runs ORDER BY number DESC"));
}

bool Store::has(const QString& id) {
    return !summariesIn(m_database->run("SELECT * FROM runs WHERE id = ?", {id})).empty();
}

Run Store::load(const QString& id) {
    markInterrupted();
    return readRun(*m_database, id);
}

std::vector<Event> Store::wholeRecordOf(const QString& id) {
    markInterrupted();
    std::vector<Event> events;
    double seconds = 0;
    for (auto& row = m_database->run("SELECT kind, body FROM events WHERE run = ? ORDER BY rowid",
                                     {numberOf(*m_database, id)});
         row.next();) {
        events.push_back(decode({row.value(0).toString(), row.value(1).toString()}));
        if (const auto* end = std::get_if<RunFinished>(&events.back())) {
            seconds = end->seconds;
        }
    }
    if (events.empty() || !std::holds_alternative<RunFinished>(events.back())) {
        events.emplace_back(RunFinished{.verdict = Verdict::Interrupted, .seconds = seconds});
    }
    return events;
}

RecentOutcomes Store::recentOutcomes(const QString& id) {
    Rows& row = m_database->run(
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
            << enumIn(row.value(2), Status::Skipped);
    }
    return outcomes;
}

std::vector<Measurement> Store::measurements(const QString& id, const QString& benchmark) {
    Rows& row = m_database->run(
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
        values.push_back({summaryFrom(row.record()), row.value("value").toDouble()});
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
    Rows& row = m_database->run(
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
