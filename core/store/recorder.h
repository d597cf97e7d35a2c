// Writes one run's events as they happen, in batches on a thread of its own, so that what has
// finished survives a crash and no test waits for the disk, unless it is thousands behind.
#pragma once

#include "model/event.h"
#include "process/lock.h"

#include <QThread>

#include <condition_variable>
#include <memory>
#include <mutex>

namespace shakedown {

class Database;
class Indexer;

class Recorder {
public:
    /// Returns once the run is in the store. Throws if the store cannot be written.
    Recorder(QString home, const RunStarted& start);
    /// Adds to the run `id`, which has finished. Waits for anyone else who does, or throws
    /// Cancelled. If this recorder never finishes, the run is judged on what it had by then.
    Recorder(QString home, const QString& id, const std::stop_token& stop);
    ~Recorder();
    Q_DISABLE_COPY_MOVE(Recorder)

    void record(const Event& event);

    /// Writes what is left. Throws if anything could not be written.
    void finish(const RunFinished& end, const QString& sentence);

private:
    void startWriting();
    void writeUntilClosed();
    void write(Database& database, const Event& event) const;
    void close();

    QString m_home;
    qint64 m_number = 0;
    Lock m_lock;
    std::unique_ptr<Indexer> m_indexer;

    std::mutex m_mutex;
    std::condition_variable m_closing;
    std::vector<Event> m_queue;
    QString m_sentence;
    bool m_closed = false;
    std::exception_ptr m_failure;
    std::unique_ptr<QThread> m_writer;
};

} // namespace shakedown
