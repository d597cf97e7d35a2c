#include "testing/test_session.h"

#include "model/text.h"
#include "testing/schedule.h"

#include <QThreadPool>

#include <condition_variable>
#include <mutex>

namespace shakedown {
namespace {

class Session {
public:
    Session(const std::vector<Entry>& entries, int jobs, const TestContext& context,
            const Transcript& log, std::stop_source& abort)
        : m_entries(entries), m_context(context), m_log(log), m_abort(abort),
          m_schedule(entries, jobs) {}

    /// Takes entries until the whole session is over, and only then lets go of fixtures' processes.
    void work() {
        std::vector<std::unique_ptr<Process>> kept;
        try {
            while (const auto position = next()) {
                runOne(*position, kept);
            }
        } catch (...) {
            const std::scoped_lock lock(m_mutex);
            if (!m_failure) {
                m_failure = std::current_exception();
            }
            m_abort.request_stop();
        }
    }

    void rethrowFailure() const {
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

private:
    std::optional<std::size_t> next() {
        std::unique_lock lock(m_mutex);
        std::optional<std::size_t> position;
        m_changed.wait(lock, m_context.stop, [&] {
            position = m_schedule.start();
            return position || m_schedule.isDone();
        });
        throwIfCancelled(m_context.stop);
        return position;
    }

    void runOne(std::size_t position, std::vector<std::unique_ptr<Process>>& kept) {
        const Entry& entry = m_entries[position];
        std::unique_lock lock(m_mutex);
        const QString failedSetup = m_schedule.failedSetupOf(position);
        const bool followed = m_schedule.hasFollowers(position);
        m_running << entry.name;
        reportProgress();
        lock.unlock();

        EntryRun run(entry, m_context, position);
        const Status status =
            failedSetup.isEmpty() || entry.disabled
                ? run.run()
                : run.refuse({Status::Failed, Reason::NotStarted,
                              tr("%1, which sets up its fixture, failed").arg(failedSetup)});
        if (std::unique_ptr<Process> process = run.takeProcess(); followed) {
            kept.push_back(std::move(process));
        }
        m_context.report(EntryFinished{entry.name, status});

        lock.lock();
        m_log.write(QString(nameOf(status)).leftJustified(8) + entry.name);
        m_schedule.finish(position, status);
        m_running.removeOne(entry.name);
        ++m_finished;
        reportProgress();
        m_changed.notify_all();
    }

    void reportProgress() const {
        m_context.report(
            StageProgressed{{m_finished, std::ssize(m_entries), m_running.join(", ")}});
    }

    const std::vector<Entry>& m_entries;
    const TestContext& m_context;
    const Transcript& m_log;
    std::stop_source& m_abort;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Schedule m_schedule;
    QStringList m_running;
    qint64 m_finished = 0;
    std::exception_ptr m_failure;
};

} // namespace

void runEntries(const std::vector<Entry>& entries, int jobs, TestContext context,
                const Transcript& log) {
    // An error in one worker stops the others just as the user's Cancel does.
    std::stop_source abort;
    const std::stop_callback forward(context.stop, [&abort] { abort.request_stop(); });
    context.stop = abort.get_token();

    Session session(entries, jobs, context, log, abort);
    QThreadPool pool;
    pool.setMaxThreadCount(jobs);
    for (qsizetype i = 0; i < std::min<qsizetype>(jobs, std::ssize(entries)); ++i) {
        pool.start([&session] { session.work(); });
    }
    pool.waitForDone();
    session.rethrowFailure();
}

} // namespace shakedown
