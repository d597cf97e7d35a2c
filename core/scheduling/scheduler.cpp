#include "scheduling/scheduler.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"

namespace shakedown {

const Scheduler& systemScheduler(const std::stop_token& stop) {
    if (onWindows) {
        return taskScheduler();
    }
    for (const Scheduler* scheduler : {&systemdTimers(), &cronTable()}) {
        if (scheduler->isAvailable(stop)) {
            return *scheduler;
        }
    }
    throw Error::blocked({.code = "missing-tool",
                          .summary = tr("This system has no scheduler for your own jobs."),
                          .evidence = {tr("No systemd user manager answers, and crontab is not on "
                                          "the PATH.")},
                          .remedy = tr("Install cron, or log in to a session that systemd runs.")});
}

const Scheduler* schedulerTitled(const QString& title) {
    for (const Scheduler* scheduler : {&systemdTimers(), &cronTable(), &taskScheduler()}) {
        if (scheduler->title() == title) {
            return scheduler;
        }
    }
    return nullptr;
}

} // namespace shakedown
