#include "jobs/budget.h"

#include "model/text.h"

#include <condition_variable>

namespace shakedown {

Budget::Budget(double seconds, const std::stop_token& cancel)
    : m_seconds(seconds), m_forward(cancel, [this] { m_stop.request_stop(); }) {
    if (seconds > 0) {
        m_timer = std::jthread([this](const std::stop_token& finished) {
            if (sleepFor(m_seconds, finished)) {
                m_spent = !m_stop.stop_requested();
                m_stop.request_stop();
            }
        });
    }
}

Error Budget::errorFor(const Run& run) const {
    std::vector<Stage> stages = run.stages;
    std::ranges::stable_sort(stages, std::greater(), &Stage::seconds);
    QStringList evidence;
    for (const Stage& stage : stages) {
        evidence << titleOf(stage.name) + ": " + durationText(stage.seconds);
    }
    return Error::blocked({.code = "over-budget",
                           .summary = tr("The run does not fit its budget of %1, and was stopped.")
                                          .arg(durationText(m_seconds)),
                           .evidence = evidence,
                           .remedy = tr("%1 tests had passed and %2 failed. Raise the budget, or "
                                        "exclude the slowest tests.")
                                         .arg(run.totals.passed)
                                         .arg(run.totals.failed)});
}

bool sleepFor(double seconds, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(seconds),
                                           [] { return false; });
    return !stop.stop_requested();
}

} // namespace shakedown
