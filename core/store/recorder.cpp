#include "store/recorder.h"

#include "store/damage.h"
#include "store/database.h"
#include "store/indexer.h"
#include "store/run_record.h"
#include "store/store.h"

namespace shakedown {
namespace {

/// Results can come faster than they are written, and would pile up in memory.
constexpr std::size_t longestQueue = 4000;

qint64 numberIn(const QString& home, const QString& id) {
    Database database(home);
    return numberOf(database, id);
}

} // namespace

Recorder::Recorder(QString home, const RunStarted& start)
    : m_home(std::move(home)), m_lock(runLockPath(m_home, start.id), {}) {
    withSoundStore(m_home, [&] {
        Database database(m_home);
        database.run("BEGIN IMMEDIATE");
        m_number = insertRun(database, start);
        m_indexer = std::make_unique<Indexer>(m_number);
        write(database, start);
        database.run("COMMIT");
        startWriting();
    });
}

Recorder::Recorder(QString home, const QString& id, const std::stop_token& stop)
    : m_home(std::move(home)), m_number(numberIn(m_home, id)),
      m_lock(runLockPath(m_home, id), stop) {
    Database database(m_home);
    m_number = numberOf(database, id); // The store may have been set aside during the wait.
    m_indexer = std::make_unique<Indexer>(m_number);
    database.run("BEGIN IMMEDIATE");
    closeAbandoned(database, id); // Nobody else can tell, now that the lock is held again.
    database.run("COMMIT");
    startWriting();
}

/// Call it with the store open, which then stays in place: in a new one, the number is another
/// run's.
void Recorder::startWriting() {
    auto users = std::make_unique<SharedLock>(storeUsersFile(m_home));
    users->share();
    m_writer.reset(QThread::create([this, users = std::move(users)]() mutable {
        writeUntilClosed();
        users.reset();
    }));
    m_writer->start();
}

Recorder::~Recorder() {
    close();
}

void Recorder::record(const Event& event) {
    std::unique_lock lock(m_mutex);
    if (m_queue.size() >= longestQueue) {
        m_closing.notify_all();
        m_closing.wait(lock,
                       [this] { return m_queue.size() < longestQueue || m_failure || m_closed; });
    }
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
    m_closing.notify_all();
    m_writer->wait();
}

void Recorder::write(Database& database, const Event& event) const {
    appendEvent(database, m_number, event);
    m_indexer->add(database, event);
    if (const auto* end = std::get_if<RunFinished>(&event)) {
        m_indexer->finish(database, *end, m_sentence);
    }
}

void Recorder::writeUntilClosed() {
    using namespace std::chrono_literals;
    try {
        Database database(m_home);
        for (bool last = false; !last;) {
            std::unique_lock lock(m_mutex);
            m_closing.wait_for(lock, 200ms,
                               [this] { return m_closed || m_queue.size() >= longestQueue; });
            last = m_closed;
            const std::vector<Event> batch = std::exchange(m_queue, {});
            lock.unlock();
            m_closing.notify_all();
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
        m_closing.notify_all();
    }
}

} // namespace shakedown
