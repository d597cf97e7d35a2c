#include "store/recorder.h"

#include "store/database.h"
#include "store/event_codec.h"
#include "store/store.h"

namespace shakedown {
namespace {

/// Keeps the history's tables in step with the events.
struct Indexer {
    Database& database;
    qint64 run;
    const QString& sentence;

    void operator()(const RevisionResolved& event) const {
        const Revision& revision = event.revision;
        if (event.side == Side::Base) {
            database.run("UPDATE runs SET base = ? WHERE number = ?", {revision.name, run});
        } else {
            database.run(
                "UPDATE runs SET revision = ?, commit_id = ?, subject = ? WHERE number = ?",
                {revision.name, revision.commit, revision.subject, run});
        }
    }

    void operator()(const Target& target) const {
        database.run("UPDATE runs SET target = ?, hardware = ? WHERE number = ?",
                     {target.id, titleOf(target), run});
    }

    void operator()(const TestResult& test) const {
        database.run("REPLACE INTO outcomes VALUES (?, ifnull(?, ''), ifnull(?, ''), ?)",
                     {run, test.id.entry, test.id.name, nameOf(test.status)});
    }

    void operator()(const CasesWithdrawn& event) const {
        database.run("DELETE FROM outcomes WHERE run = ? AND entry = ?", {run, event.entry});
    }

    void operator()(const Benchmark& benchmark) const {
        database.run("REPLACE INTO measurements VALUES (?, ?, ?, ?)",
                     {benchmark.name, run, benchmark.unit,
                      benchmark.head ? QVariant(*benchmark.head) : QVariant()});
    }

    void operator()(const RunResumed& /*event*/) const {
        database.run("UPDATE runs SET verdict = 'running', sentence = NULL WHERE number = ?",
                     {run});
    }

    void operator()(const RunFinished& event) const {
        database.run("UPDATE runs SET verdict = ?, sentence = ?, seconds = ? WHERE number = ?",
                     {nameOf(event.verdict), sentence, event.seconds, run});
    }

    void operator()(const auto& /*notIndexed*/) const {}
};

} // namespace

Recorder::Recorder(QString home, const RunStarted& start)
    : m_home(std::move(home)), m_lock(runLockPath(m_home, start.id), {}) {
    Database database(m_home);
    database.run("BEGIN IMMEDIATE");
    m_number =
        database
            .run(R"(INSERT INTO runs (id, started, project, revision, target, partial, run_group,
                                      verdict)
                           VALUES (?, ?, ?, ?, ?, ?, ?, 'running'))",
                 {start.id, start.time.toMSecsSinceEpoch(), start.request.project,
                  start.request.ref, start.request.target, start.request.isPartial(),
                  start.request.group})
            .lastInsertId()
            .toLongLong();
    write(database, start);
    database.run("COMMIT");
    startWriting();
}

Recorder::Recorder(QString home, const QString& id, const std::stop_token& stop)
    : m_home(std::move(home)), m_lock(runLockPath(m_home, id), stop) {
    Database database(m_home);
    QSqlQuery& row = database.run("SELECT number FROM runs WHERE id = ?", {id});
    m_number = row.next() ? row.value(0).toLongLong() : 0;
    startWriting();
}

void Recorder::startWriting() {
    m_writer.reset(QThread::create([this] { writeUntilClosed(); }));
    m_writer->start();
}

Recorder::~Recorder() {
    close();
}

void Recorder::record(const Event& event) {
    const std::scoped_lock lock(m_mutex);
    if (!std::holds_alternative<StageProgressed>(event) && !m_failure) {
        m_queue.push_back(event);
    }
}

void Recorder::finish(const RunFinished& end, const QString& sentence) {
    m_sentence = sentence; // The writer reads it only after it has taken `end` from the queue.
    record(end);
    close();
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
}

void Recorder::close() {
    {
        const std::scoped_lock lock(m_mutex);
        m_closed = true;
    }
    m_closing.notify_one();
    m_writer->wait();
}

void Recorder::write(Database& database, const Event& event) const {
    const StoredEvent stored = encode(event);
    database.run("INSERT INTO events VALUES (?, ?, ?)", {m_number, stored.kind, stored.body});
    std::visit(Indexer{database, m_number, m_sentence}, event);
}

void Recorder::writeUntilClosed() {
    using namespace std::chrono_literals;
    try {
        Database database(m_home);
        for (bool last = false; !last;) {
            std::unique_lock lock(m_mutex);
            last = m_closing.wait_for(lock, 200ms, [this] { return m_closed; });
            const std::vector<Event> batch = std::exchange(m_queue, {});
            lock.unlock();
            if (batch.empty()) {
                continue;
            }
            database.run("BEGIN IMMEDIATE");
            for (const Event& event : batch) {
                write(database, event);
            }
            database.run("COMMIT");
        }
    } catch (...) {
        const std::scoped_lock lock(m_mutex);
        m_failure = std::current_exception();
    }
}

} // namespace shakedown
