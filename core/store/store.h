// Reading saved runs. Use a Store on one thread only.
#pragma once

#include "model/run.h"
#include "model/run_summary.h"

#include <memory>

namespace shakedown {

class Database;

/// The folder of a run's logs.
QString runFolder(const QString& home, const QString& id);

/// Held for as long as the run is being recorded.
QString runLockPath(const QString& home, const QString& id);

/// Each test's status in recent runs, oldest first.
using RecentOutcomes = QHash<TestId, QList<Status>>;

struct Measurement {
    RunSummary run;
    double value = 0;
};

/// One pass through a device's built-in checks.
struct DeviceChecks {
    QDateTime time;
    QString driver;
    QString run; ///< Empty if they ran on their own.
    std::vector<SmokeCheck> checks;
};

class Store {
public:
    explicit Store(QString home);
    ~Store();
    Q_DISABLE_COPY_MOVE(Store)

    /// Newest first; of every project if `project` is empty. Without those of checklists' entries.
    std::vector<RunSummary> runs(const QString& project = {});

    /// Newest first, those of checklists' entries too.
    std::vector<RunSummary> allRuns();

    [[nodiscard]] bool has(const QString& id);

    /// Throws an Error if there is no such run.
    Run load(const QString& id);

    /// Its events from RunStarted to RunFinished. One that is under way ends as interrupted. Throws
    /// an Error if there is no such run.
    std::vector<Event> wholeRecordOf(const QString& id);

    /// From run `id` and the nine before it that tested the same project on the same target.
    RecentOutcomes recentOutcomes(const QString& id);

    /// A benchmark's values in all runs of the same project and target as run `id`, oldest first.
    std::vector<Measurement> measurements(const QString& id, const QString& benchmark);

    /// The runs that one request for several targets has made so far.
    std::vector<Run> group(const QString& name);

    void addChecks(const Target& target, const DeviceChecks& record);

    /// The device's latest 100, oldest first. It is known by what it is, not by its index.
    std::vector<DeviceChecks> checksOf(const Target& target);

private:
    void markInterrupted();

    QString m_home;
    std::unique_ptr<Database> m_database;
};

} // namespace shakedown
