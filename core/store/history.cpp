#include "store/history.h"

#include "model/text.h"
#include "store/event_codec.h"
#include "store/indexer.h"
#include "store/run_record.h"

#include <algorithm>
#include <map>

namespace shakedown {
namespace {

PastRun pastRunFrom(const QSqlRecord& row) {
    const QVariant committed = row.value("commit_time");
    return {.summary = summaryFrom(row),
            .content = row.value("content").toString(),
            .mergedInto = row.value("merged_into").toString(),
            .order = (committed.isNull() ? row.value("started") : committed).toLongLong(),
            .driver = row.value("driver").toString(),
            .buildType = row.value("build_type").toString()};
}

/// The index does not say what was merged. Each run's record does, within its first few events.
void addMerges(Database& database, std::vector<PastRun>& runs) {
    for (PastRun& run : runs) {
        if (run.mergedInto.isEmpty()) {
            continue;
        }
        Rows& row = database.run(R"(SELECT kind, body FROM events WHERE kind = 'revision'
            AND run = (SELECT number FROM runs WHERE id = ?) ORDER BY rowid LIMIT 1)",
                                 {run.summary.id});
        if (row.next()) {
            const StoredEvent first{row.value(0).toString(), row.value(1).toString()};
            row.finish();
            try {
                run.merged = std::get<RevisionResolved>(decode(first)).revision;
            } catch (const Error&) {
                continue; // Opening the run says what is wrong.
            }
        }
    }
}

/// Of a damaged record, nothing: its old index stays, and opening the run says what is wrong.
std::vector<Event> eventsToIndex(Database& database, qint64 run) {
    Rows& row = database.run(R"(SELECT kind, body FROM events WHERE run = ? AND kind IN (
        'run-started', 'revision', 'target', 'fact', 'test', 'cases-withdrawn', 'benchmark')
        ORDER BY rowid)",
                             {run});
    std::vector<Event> events;
    try {
        while (row.next()) {
            events.push_back(decode({row.value(0).toString(), row.value(1).toString()}));
        }
    } catch (const Error&) {
        row.finish();
        events.clear();
    }
    return events;
}

} // namespace

bool canBeBaseline(Verdict verdict) {
    return verdict == Verdict::Passed || verdict == Verdict::Failed || verdict == Verdict::Measured;
}

History::History(QString home)
    : m_home(std::move(home)), m_database(std::make_unique<Database>(m_home)) {
    closeAbandonedRuns(*m_database, m_home);
}

History::~History() = default;

std::vector<PastRun> History::runs(const QString& project) {
    Rows& row =
        m_database->run("SELECT * FROM runs WHERE project = ? ORDER BY number DESC", {project});
    std::vector<PastRun> all;
    while (row.next()) {
        all.push_back(pastRunFrom(row.record()));
    }
    addMerges(*m_database, all);
    return all;
}

void History::setPinned(const QString& id, bool pinned) {
    const qint64 number = numberOf(*m_database, id);
    Rows& row = m_database->run("SELECT * FROM runs WHERE number = ?", {number});
    row.next();
    const RunSummary run = summaryFrom(row.record());
    row.finish();
    if (pinned && !canBeBaseline(run.verdict)) {
        throw Error::input({.code = "unfinished-run",
                            .summary = tr("Run %1 cannot be a baseline: its verdict is “%2”.")
                                           .arg(id, tr(nameOf(run.verdict))),
                            .remedy = tr("Choose a run that passed, failed or was imported.")});
    }
    m_database->run("BEGIN IMMEDIATE");
    if (pinned) {
        m_database->run("UPDATE runs SET pinned = 0 WHERE pinned AND project = ? AND target IS ?",
                        {run.project, run.target});
    }
    m_database->run("UPDATE runs SET pinned = ? WHERE number = ?", {pinned, number});
    m_database->run("COMMIT");
}

QString History::baselineFor(const QString& id) {
    Rows& row = m_database->run(R"(SELECT other.id FROM runs AS this JOIN runs AS other
                                        USING (project, target)
                                        WHERE this.number = ? AND other.pinned)",
                                {numberOf(*m_database, id)});
    QString baseline = row.next() ? row.value(0).toString() : QString();
    row.finish();
    return baseline;
}

int History::indexEarlierRuns(const QString& project, const std::stop_token& stop,
                              const ProgressSink& progress) {
    std::vector<qint64> numbers;
    for (auto& row = m_database->run(R"(SELECT number FROM runs WHERE project = ? AND NOT indexed
                                        AND verdict <> 'running' ORDER BY number DESC)",
                                     {project});
         row.next();) {
        numbers.push_back(row.value(0).toLongLong());
    }
    int done = 0;
    for (const qint64 number : numbers) {
        throwIfCancelled(stop);
        progress({done++, std::ssize(numbers), tr("Indexing earlier runs")});
        // Decoded outside the transaction, which leaves a run under way room to write.
        const std::vector<Event> events = eventsToIndex(*m_database, number);
        Indexer indexer(number);
        m_database->run("BEGIN IMMEDIATE");
        for (const Event& event : events) {
            indexer.add(*m_database, event);
        }
        m_database->run("UPDATE runs SET indexed = 1 WHERE number = ?", {number});
        m_database->run("COMMIT");
    }
    return done;
}

QStringList History::measuredTargets(const QString& project) {
    Rows& row = m_database->run(
        R"(SELECT target FROM runs WHERE project = ?
           AND EXISTS (SELECT 1 FROM measurements WHERE run = number AND value IS NOT NULL)
           GROUP BY target ORDER BY max(number) DESC)",
        {project});
    QStringList targets;
    while (row.next()) {
        targets << row.value(0).toString();
    }
    return targets;
}

Trends History::trends(const QString& project, const QString& target) {
    Trends result;
    std::vector<qint64> numbers;
    for (auto& row = m_database->run(R"(SELECT * FROM runs WHERE project = ? AND target = ?
                                        ORDER BY ifnull(commit_time, started), number)",
                                     {project, target});
         row.next();) {
        const QSqlRecord record = row.record();
        numbers.push_back(record.value("number").toLongLong());
        result.runs.push_back(pastRunFrom(record));
    }
    addMerges(*m_database, result.runs);
    std::map<std::pair<QString, QString>, std::pair<Trend, qint64>> withLatestRun;
    for (std::size_t run = 0; run < numbers.size(); ++run) {
        Rows& row = m_database->run(R"(SELECT name, unit, value, better, threshold
            FROM measurements WHERE run = ? AND value IS NOT NULL)",
                                    {numbers[run]});
        while (row.next()) {
            auto& [trend, latest] =
                withLatestRun[{row.value(0).toString(), row.value(1).toString()}];
            trend.points.push_back({run, row.value(2).toDouble()});
            if (numbers[run] > latest && !row.isNull(4)) {
                latest = numbers[run];
                trend.better = fromName<Better>(row.value(3).toString().toStdString());
                trend.threshold = row.value(4).toDouble();
            }
        }
    }
    for (auto& [key, found] : withLatestRun) {
        std::tie(found.first.name, found.first.unit) = key;
        result.trends.push_back(std::move(found.first));
    }
    return result;
}

} // namespace shakedown
