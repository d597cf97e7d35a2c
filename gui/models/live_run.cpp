#include "models/live_run.h"

#include "jobs/run_job.h"

namespace shakedown {

LiveRun::LiveRun(RunState& state) : m_state(state) {
    m_timer.setInterval(66);
    m_timer.callOnTimeout([this] { deliver(); });
}

LiveRun::~LiveRun() {
    cancel();
    join();
}

void LiveRun::join() {
    if (m_thread) {
        m_thread->wait();
    }
}

void LiveRun::start(const RunRequest& request) {
    if (isRunning()) {
        return;
    }
    join();
    m_stop = {};
    m_timer.start();
    m_state.replace({.request = request});
    const EventSink queue = [this](const Event& event) {
        const std::scoped_lock lock(m_mutex);
        m_pending.push_back(event);
    };
    m_thread.reset(QThread::create(runJob, request, queue, m_stop.get_token()));
    m_thread->start();
}

void LiveRun::deliver() {
    std::unique_lock lock(m_mutex);
    const std::vector<Event> batch = std::exchange(m_pending, {});
    lock.unlock();
    if (batch.empty()) {
        return;
    }
    if (std::holds_alternative<RunFinished>(batch.back())) {
        m_timer.stop();
    }
    m_state.apply(batch);
}

} // namespace shakedown
