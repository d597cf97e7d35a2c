// Runs a job on its own thread, and feeds its events to a RunState 15 times a second.
#pragma once

#include "models/run_state.h"

#include <QThread>
#include <QTimer>

#include <deque>
#include <mutex>

namespace shakedown {

class LiveRun {
public:
    explicit LiveRun(RunState& state);

    /// Cancels, and waits until nothing of the run is left running.
    ~LiveRun();
    Q_DISABLE_COPY_MOVE(LiveRun)

    void start(const RunRequest& request);
    /// Shows `run`, and adds pairs to these of its benchmarks.
    void measureMore(const Run& run, const QStringList& benchmarks, double budget = 0);
    /// Shows `run`, and adds what experiments on these tests find.
    void triage(const Run& run, const QList<TestId>& tests);
    void resumeBisect(const Run& run);
    void cancel() { m_stop.request_stop(); }
    [[nodiscard]] bool isRunning() const { return m_timer.isActive(); }

private:
    using Work = std::function<void(const EventSink&, const std::stop_token&)>;

    /// If `job` refuses to start, the run is as it was, with a note on `stage`.
    void resume(const Run& run, StageName stage, const Work& job);
    void begin(Run shown, const Work& job);
    void deliver();
    void join();

    RunState& m_state;
    QTimer m_timer;
    std::stop_source m_stop;
    std::unique_ptr<QThread> m_thread;
    std::mutex m_mutex;
    std::deque<Event> m_pending;
};

} // namespace shakedown
