#include "testing/test_session.h"

#include "model/text.h"
#include "testing/attempts.h"
#include "testing/schedule.h"
#include "testing/shared_run.h"

#include <QThreadPool>

#include <condition_variable>
#include <mutex>

namespace shakedown {
namespace {

class Session {
public:
    Session(const std::vector<Batch>& batches, const SessionSettings& settings,
            const TestContext& context, const Transcript& log, TestHistory& history,
            std::stop_source& abort)
        : m_batches(batches), m_context(context), m_log(log), m_history(history), m_abort(abort),
          m_schedule(batches, settings) {
        for (const Batch& batch : batches) {
            m_total += std::ssize(batch.entries);
        }
    }

    /// Takes entries until the whole session is over, and only then lets go of fixtures' processes.
    void work() {
        std::vector<std::unique_ptr<Process>> kept;
        try {
            while (const auto start = next()) {
                runBatch(*start, kept);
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
    std::optional<Schedule::Start> next() {
        std::unique_lock lock(m_mutex);
        std::optional<Schedule::Start> start;
        m_changed.wait(lock, m_context.stop, [&] {
            start = m_schedule.start();
            return start || m_schedule.isDone();
        });
        throwIfCancelled(m_context.stop);
        return start;
    }

    void runBatch(const Schedule::Start& start, std::vector<std::unique_ptr<Process>>& kept) {
        Batch batch = m_batches[start.position];
        const std::list<Entry> copies = adjustFor(start, batch);
        const QString title =
            batch.entries.size() == 1
                ? batch.first().name
                : tr("%1 and %2 more")
                      .arg(batch.first().name, QString::number(batch.entries.size() - 1));
        std::unique_lock lock(m_mutex);
        m_running << title;
        reportProgress();
        lock.unlock();

        const QString stem = QString::number(start.position + 1);
        QStringList lines;
        Status status = Status::Passed; // Only that of a single entry is ever asked for.
        const auto finished = [&](const BatchOutcome& outcome) {
            status = outcome.result.status;
            lines << QString(nameOf(status)).leftJustified(8) + outcome.entry->name +
                         (batch.isBenchmark ? tr(" (a benchmark, so it ran alone)") : QString());
            record(outcome);
        };
        if (batch.entries.size() > 1 && start.obstacle.isEmpty()) {
            runShared(batch, m_context, stem, finished);
        } else {
            for (const Entry* entry : batch.entries) {
                EntryOutcome outcome = runAttempts(*entry, m_context, stem);
                finished({entry, {outcome.status, outcome.seconds}});
                if (start.followed) {
                    kept.push_back(std::move(outcome.process));
                }
            }
        }

        lock.lock();
        m_log.write(lines.join('\n'));
        m_schedule.finish(start.position, status);
        m_running.removeOne(title);
        reportProgress();
        m_changed.notify_all();
    }

    /// Points `batch` at copies of its entries, where the schedule has something to add to them.
    static std::list<Entry> adjustFor(const Schedule::Start& start, Batch& batch) {
        std::list<Entry> copies;
        if (start.obstacle.isEmpty() && start.environment.isEmpty()) {
            return copies;
        }
        for (const Entry*& entry : batch.entries) {
            Entry& copy = copies.emplace_back(*entry);
            copy.command.environment.insert(start.environment);
            if (!start.obstacle.isEmpty() && !copy.decided && !copy.rules.disabled) {
                copy.decided = {Status::Failed, Reason::NotStarted, start.obstacle};
            }
            entry = &copy;
        }
        return copies;
    }

    void record(const BatchOutcome& outcome) {
        m_context.report(EntryFinished{outcome.entry->name, outcome.result.status, outcome.shared});
        const std::scoped_lock lock(m_mutex);
        PastEntry& past = m_history[outcome.entry->name];
        // Some cases passing does not clear the failure of another.
        const bool stillFailing = outcome.entry->cases.partial && past.status == Status::Failed;
        past = {stillFailing ? Status::Failed : outcome.result.status, outcome.result.seconds,
                past.needsOwnProcess || outcome.result.needsOwnProcess};
        ++m_finished;
    }

    void reportProgress() const {
        m_context.report(StageProgressed{{m_finished, m_total, m_running.join(", ")}});
    }

    const std::vector<Batch>& m_batches;
    const TestContext& m_context;
    const Transcript& m_log;
    TestHistory& m_history;
    std::stop_source& m_abort;
    qint64 m_total = 0;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Schedule m_schedule;
    QStringList m_running;
    qint64 m_finished = 0;
    std::exception_ptr m_failure;
};

} // namespace

void runEntries(const std::vector<Entry>& entries, const SessionSettings& settings,
                TestContext context, const Transcript& log, TestHistory& history) {
    // An error in one worker stops the others just as the user's Cancel does.
    std::stop_source abort;
    const std::stop_callback forward(context.stop, [&abort] { abort.request_stop(); });
    context.stop = abort.get_token();

    const std::vector<Batch> batches = planBatches(entries, settings, context.repetition, history);
    Session session(batches, settings, context, log, history, abort);
    QThreadPool pool;
    pool.setMaxThreadCount(settings.jobs);
    for (qsizetype i = 0; i < std::min<qsizetype>(settings.jobs, std::ssize(batches)); ++i) {
        pool.start([&session] { session.work(); });
    }
    pool.waitForDone();
    session.rethrowFailure();
}

} // namespace shakedown
