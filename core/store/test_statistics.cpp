// The History's questions about tests.
#include "store/database.h"
#include "store/history.h"

#include <QHash>

namespace shakedown {
namespace {

/// Only failures can be flaky, and they are few, so the search starts from their index. CROSS JOIN
/// keeps SQLite to the order written.
constexpr const char* flakyQuery = R"(
    WITH failed AS (
        SELECT entry, name, target, content, setup, max(number) AS latest,
               max(CASE WHEN flaky THEN number END) AS latest_retry,
               total(flaky) AS retried, count(*) - total(flaky) AS plain
        FROM runs CROSS JOIN outcomes INDEXED BY failures ON run = number
        WHERE project = ? AND status = 'failed'
        GROUP BY entry, name, target, content, setup),
    judged AS (
        SELECT *, plain > 0 AND EXISTS (
            SELECT 1 FROM runs INDEXED BY runs_by_content CROSS JOIN outcomes ON run = number
            WHERE runs.content = failed.content AND runs.setup = failed.setup AND project = ?
              AND outcomes.entry = failed.entry AND outcomes.name = failed.name
              AND (status = 'passed' OR flaky)) AS contradicted
        FROM failed),
    ranked AS (
        SELECT entry, name, target, total(retried) AS retried,
               total(plain * contradicted) AS between_runs,
               max(CASE WHEN contradicted THEN latest ELSE latest_retry END) AS last
        FROM judged WHERE retried > 0 OR contradicted
        GROUP BY entry, name, target
        ORDER BY total(retried) + total(plain * contradicted) DESC, last DESC, name LIMIT ?)
    SELECT entry, name, target, retried, between_runs,
           (SELECT count(*) FROM runs CROSS JOIN outcomes ON run = number
            WHERE project = ? AND runs.target = ranked.target AND outcomes.entry = ranked.entry
              AND outcomes.name = ranked.name AND status <> 'skipped'),
           (SELECT id FROM runs WHERE number = last)
    FROM ranked ORDER BY retried + between_runs DESC, last DESC, name)";

constexpr const char* durationsQuery = R"(
    SELECT entry, name, outcomes.seconds, id FROM (
        SELECT number, id FROM runs WHERE project = ? AND target = ? AND indexed
          AND EXISTS (SELECT 1 FROM outcomes WHERE run = number)
        ORDER BY partial OR verdict NOT IN ('passed', 'failed'), number DESC LIMIT ?)
    CROSS JOIN outcomes ON run = number
    WHERE status <> 'skipped' AND outcomes.seconds IS NOT NULL ORDER BY number)";

} // namespace

std::vector<FlakyTest> History::flakyTests(const QString& project, int limit) {
    Rows& row = m_database->run(flakyQuery, {project, project, limit, project});
    std::vector<FlakyTest> tests;
    while (row.next()) {
        tests.push_back({.id = {row.value(0).toString(), row.value(1).toString()},
                         .target = row.value(2).toString(),
                         .onRetry = row.value(3).toInt(),
                         .betweenRuns = row.value(4).toInt(),
                         .runs = row.value(5).toInt(),
                         .latestRun = row.value(6).toString()});
    }
    return tests;
}

std::vector<TimedTest> History::testDurations(const QString& project) {
    QStringList targets;
    for (auto& row =
             m_database->run("SELECT DISTINCT target FROM runs WHERE project = ?", {project});
         row.next();) {
        targets << row.value(0).toString();
    }
    std::vector<TimedTest> tests;
    for (const QString& target : targets) {
        QHash<TestId, std::size_t> positions;
        for (auto& row = m_database->run(durationsQuery, {project, target, timedRuns});
             row.next();) {
            const TestId id{row.value(0).toString(), row.value(1).toString()};
            if (!positions.contains(id)) {
                positions.insert(id, tests.size());
                tests.push_back({id, target});
            }
            TimedTest& test = tests[positions.value(id)];
            test.seconds.push_back(row.value(2).toDouble());
            test.latestRun = row.value(3).toString();
        }
    }
    return tests;
}

} // namespace shakedown
