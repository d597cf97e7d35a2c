#include "models/live_run.h"

#include "jobs/bisect.h"
#include "jobs/ci/reproduce.h"
#include "jobs/measure_more.h"
#include "jobs/run_job.h"
#include "jobs/triage.h"

namespace shakedown {
namespace {

constexpr int usualPause = 66;
/// So that the window answers between two, however many have piled up.
constexpr std::ptrdiff_t largestBatch = 2000;

} // namespace

LiveRun::LiveRun(RunState& state) : m_state(state) {
    m_timer.setInterval(usualPause);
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
    const auto plain = request.ci && request.ci->findCause ? findCiCause : runJob;
    request.bisect ? begin({.request = request}, std::bind_front(bisect, request))
                   : begin({.request = request}, std::bind_front(plain, request));
}

void LiveRun::measureMore(const Run& run, const QStringList& benchmarks, double budget) {
    resume(run, StageName::Benchmarks,
           std::bind_front(shakedown::measureMore, MeasureMoreRequest{run.id, benchmarks, budget}));
}

void LiveRun::triage(const Run& run, const QList<TestId>& tests) {
    resume(run, StageName::Triage,
           std::bind_front(shakedown::triage, TriageRequest{run.id, tests}));
}

void LiveRun::resumeBisect(const Run& run) {
    resume(run, StageName::Bisect, std::bind_front(shakedown::resumeBisect, run.id));
}

void LiveRun::resume(const Run& run, StageName stage, const Work& job) {
    const RunFinished asItWas{run.verdict, run.seconds, run.error, run.errorKind};
    Run shown = run;
    shown.apply(RunResumed{});
    begin(std::move(shown),
          [job, stage, asItWas](const EventSink& sink, const std::stop_token& stop) {
              try {
                  job(sink, stop);
              } catch (const std::exception& failure) {
                  if (!stop.stop_requested()) {
                      sink(Note{stage, asError(failure).diagnosis()});
                  }
                  sink(asItWas);
              }
          });
}

void LiveRun::begin(Run shown, const Work& job) {
    if (isRunning()) {
        return;
    }
    join();
    m_stop = {};
    m_timer.start();
    if (!shown.id.isEmpty() && shown.id == m_state.run().id) {
        m_state.apply({RunResumed{}}); // The view keeps its place.
    } else {
        m_state.replace(std::move(shown));
    }
    const EventSink queue = [this](const Event& event) {
        const std::scoped_lock lock(m_mutex);
        m_pending.push_back(event);
    };
    m_thread.reset(QThread::create(job, queue, m_stop.get_token()));
    m_thread->start();
}

void LiveRun::deliver() {
    std::unique_lock lock(m_mutex);
    const auto end = m_pending.begin() + std::min(std::ssize(m_pending), largestBatch);
    const std::vector<Event> batch(std::make_move_iterator(m_pending.begin()),
                                   std::make_move_iterator(end));
    m_pending.erase(m_pending.begin(), end);
    m_timer.setInterval(m_pending.empty() ? usualPause : 1);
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
