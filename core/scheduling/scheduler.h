// The system's own schedulers, as far as they can run one command each day for this user.
#pragma once

#include "model/command.h"

#include <QTime>

#include <stop_token>

namespace shakedown {

struct DailyJob {
    QString name; ///< Letters, digits and hyphens.
    Command command;
    QTime time;     ///< Local.
    QString folder; ///< Its own, for its script and its log.

    /// Holds the output of its latest start.
    [[nodiscard]] QString log() const { return folder + "/output.log"; }
};

struct JobHealth {
    QString problem; ///< Why it will not run.
    QString caveat;  ///< When it will not, if it does otherwise.
};

/// A change cannot be cancelled, so that none is left half made. Each throws an Error if it fails,
/// and touches no job of another name.
class Scheduler {
public:
    Scheduler() = default;
    virtual ~Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)

    [[nodiscard]] virtual QString title() const = 0;
    [[nodiscard]] virtual bool isAvailable(const std::stop_token& stop) const = 0;

    /// Replaces the job of that name.
    virtual void add(const DailyJob& job) const = 0;

    /// A job that is not there is no error.
    virtual void remove(const QString& name) const = 0;

    [[nodiscard]] virtual JobHealth healthOf(const QString& name,
                                             const std::stop_token& stop) const = 0;
};

const Scheduler& systemdTimers();
const Scheduler& cronTable();
const Scheduler& taskScheduler();

/// The best that is available. Throws an Error if none is.
const Scheduler& systemScheduler(const std::stop_token& stop);

/// Null if none has that title.
const Scheduler* schedulerTitled(const QString& title);

} // namespace shakedown
