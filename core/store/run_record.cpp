#include "store/run_record.h"

#include "model/text.h"
#include "model/verdict.h"
#include "process/lock.h"
#include "store/event_codec.h"
#include "store/indexer.h"
#include "store/store.h"

#include <algorithm>
#include <deque>
#include <future>

namespace shakedown {
namespace {

std::vector<Event> decodeAll(const QList<StoredEvent>& stored) {
    std::vector<Event> events;
    events.reserve(stored.size());
    std::ranges::transform(stored, std::back_inserter(events), decode);
    return events;
}

/// How a resumed run had ended before. Empty for one that never did.
std::optional<RunFinished> earlierEnd(Database& database, qint64 run) {
    Rows& row = database.run(
        "SELECT kind, body FROM events WHERE run = ? AND kind = 'run-finished' ORDER BY rowid",
        {run});
    std::optional<RunFinished> end;
    while (row.next()) {
        end = std::get<RunFinished>(decode({row.value(0).toString(), row.value(1).toString()}));
    }
    return end;
}

/// Half a round of new samples can turn a pass into a failure, but never the reverse.
RunFinished endAfterCrash(const Run& run, const RunFinished& before) {
    if (before.verdict != Verdict::Passed && before.verdict != Verdict::Failed) {
        return before;
    }
    RunFinished end = judge(run);
    if (before.verdict == Verdict::Failed && end.verdict == Verdict::Passed) {
        end.verdict = Verdict::Interrupted;
    }
    end.seconds = before.seconds;
    return end;
}

void closeResumed(Database& database, Run run, qint64 number, const RunFinished& before) {
    const auto add = [&](const Event& event) {
        run.apply(event);
        appendEvent(database, number, event);
    };
    if (std::ranges::any_of(run.benchmarks, &Benchmark::failsRun) && !run.stages.empty() &&
        run.stages.back().name == StageName::Benchmarks) {
        add(StageFinished{Status::Failed, run.stages.back().seconds});
    }
    const StageName stage = run.stages.empty() ? StageName::Benchmarks : run.stages.back().name;
    if (stage == StageName::Triage) {
        add(Note{stage,
                 {.code = "triage-interrupted",
                  .summary = tr("Shakedown stopped while it was finding the cause. The results up "
                                "to then are kept.")}});
    } else if (!run.request.bisect) {
        add(Note{StageName::Benchmarks,
                 {.code = "measuring-interrupted",
                  .summary = tr("Shakedown stopped while it was measuring more. The results up to "
                                "then are kept.")}});
    }
    const RunFinished end = endAfterCrash(run, before);
    add(end);
    Indexer(number).finish(database, end, headlineOf(run).sentence);
}

} // namespace

RunSummary summaryFrom(const QSqlRecord& row) {
    const auto text = [&row](const char* column) {
        return row.value(column).toString();
    };
    return {.id = text("id"),
            .started = QDateTime::fromMSecsSinceEpoch(row.value("started").toLongLong()),
            .project = row.value("of_checklist").toBool() ? text("project").section('\n', 0, 0)
                                                          : text("project"),
            .revision = text("revision"),
            .commit = text("commit_id"),
            .subject = text("subject"),
            .base = text("base"),
            .target = text("target"),
            .hardware = text("hardware"),
            .verdict = enumIn(row.value("verdict"), Verdict::Error),
            .partial = row.value("partial").toBool(),
            .sentence = text("sentence"),
            .seconds = row.value("seconds").toDouble(),
            .grouped = !text("run_group").isEmpty(),
            .pinned = row.value("pinned").toBool()};
}

qint64 numberOf(Database& database, const QString& id) {
    Rows& row = database.run("SELECT number FROM runs WHERE id = ?", {id});
    if (!row.next()) {
        throw Error::input({.code = "unknown-run",
                            .summary = tr("There is no run “%1”.").arg(id),
                            .remedy = tr("`shakedown-cli runs` lists them.")});
    }
    const qint64 number = row.value(0).toLongLong();
    row.finish();
    return number;
}

Run readRun(Database& database, const QString& id) {
    constexpr qsizetype batchSize = 2000;
    const qint64 number = numberOf(database, id);
    Rows& head = database.run("SELECT verdict FROM runs WHERE number = ?", {number});
    const bool interrupted = head.next() && head.value(0) == nameOf(Verdict::Interrupted);
    head.finish();
    Run run;
    // Decoding takes most of the time, so other threads do it while this one reads on.
    std::deque<std::future<std::vector<Event>>> decoding;
    Rows& row =
        database.run("SELECT kind, body FROM events WHERE run = ? ORDER BY rowid", {number});
    for (bool more = true; more;) {
        QList<StoredEvent> batch;
        while (more && batch.size() < batchSize) {
            more = row.next();
            if (more) {
                batch << StoredEvent{row.value(0).toString(), row.value(1).toString()};
            }
        }
        decoding.push_back(
            std::async(more ? std::launch::async : std::launch::deferred, decodeAll, batch));
        for (; decoding.size() > (more ? 3U : 0U); decoding.pop_front()) {
            for (const Event& event : decoding.front().get()) {
                run.apply(event);
            }
        }
    }
    if (interrupted) {
        run.apply(RunFinished{.verdict = Verdict::Interrupted, .seconds = run.seconds});
    }
    return run;
}

qint64 insertRun(Database& database, const RunStarted& start) {
    const RunRequest& request = start.request;
    // Each entry of a checklist has a history of its own, and no part in its project's.
    const bool ofChecklist = !request.checklistEntry.isEmpty();
    const QString project =
        ofChecklist ? request.project + '\n' + request.checklistEntry : request.project;
    return database
        .run(R"(INSERT INTO runs (id, started, project, revision, target, partial, run_group,
                                  of_checklist, verdict, indexed)
                VALUES (?, ?, ifnull(?, ''), ?, ?, ?, ?, ?, 'running', 1))",
             {start.id, start.time.toMSecsSinceEpoch(), project, request.ref,
              filedTarget(request.target, request.machine), request.isPartial(), request.group,
              ofChecklist})
        .lastInsertId()
        .toLongLong();
}

void appendEvent(Database& database, qint64 run, const Event& event) {
    const StoredEvent stored = encode(event);
    database.run("INSERT INTO events VALUES (?, ?, ?)", {run, stored.kind, stored.body});
}

void closeAbandoned(Database& database, const QString& id) {
    const Rows& update = database.run(
        "UPDATE runs SET verdict = 'interrupted' WHERE id = ? AND verdict = 'running'", {id});
    if (update.numRowsAffected() == 0) {
        return;
    }
    const qint64 number = numberOf(database, id);
    std::optional<RunFinished> before;
    Run run;
    try {
        before = earlierEnd(database, number);
        run = before ? readRun(database, id) : Run();
    } catch (const Error&) {
        return; // A damaged record must not keep the other runs from being listed.
    }
    if (before) {
        closeResumed(database, std::move(run), number, *before);
    }
}

void closeAbandonedRuns(Database& database, const QString& home) {
    QStringList ids;
    for (auto& row = database.run("SELECT id FROM runs WHERE verdict = 'running'"); row.next();) {
        ids << row.value(0).toString();
    }
    for (const QString& id : ids) {
        if (!Lock::isHeld(runLockPath(home, id))) {
            database.run("BEGIN IMMEDIATE");
            // It may have finished and been resumed since.
            if (!Lock::isHeld(runLockPath(home, id))) {
                closeAbandoned(database, id);
            }
            database.run("COMMIT");
        }
    }
}

} // namespace shakedown
