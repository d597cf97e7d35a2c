// What a project's saved runs say together: by commit, by benchmark and by test. It reads only the
// index, so its cost does not grow with the runs' output. Use a History on one thread only.
#pragma once

#include "model/run_summary.h"

#include <memory>
#include <stop_token>
#include <vector>

namespace shakedown {

class Database;

/// A run, with what tells it from others of the same commit.
struct PastRun {
    RunSummary summary;
    QString content;    ///< The commit whose files were built. Empty if it is not known.
    QString mergedInto; ///< If a merge's result was tested.
    qint64 order = 0;   ///< The commit's time, or else the run's, in milliseconds.
    QString driver;
    QString buildType;
    std::optional<Revision>
        merged; ///< Of a merge, whose own commit is not in the user's repository.

    [[nodiscard]] bool hasUncommittedChanges() const {
        return merged ? !merged->snapshot.isEmpty()
                      : !content.isEmpty() && content != summary.commit;
    }
    /// As the user knows it: `4be21c9`, or `4be21c9+` with uncommitted changes.
    [[nodiscard]] QString shortCommit() const {
        const QString& commit = merged && merged->merge ? merged->merge->head : summary.commit;
        return commit.left(7) + (hasUncommittedChanges() ? "+" : "");
    }
};

struct TrendPoint {
    std::size_t run = 0; ///< A position in Trends::runs.
    double value = 0;
};

/// One benchmark's values in one unit. Its direction and threshold are those of its latest run.
struct Trend {
    QString name;
    QString unit;
    std::optional<Better> better; ///< Empty if nobody has said.
    double threshold = Benchmark::defaultThreshold;
    std::vector<TrendPoint> points; ///< Oldest commit first.
};

struct Trends {
    std::vector<PastRun> runs; ///< Oldest commit first.
    std::vector<Trend> trends; ///< By name.
};

struct FlakyTest {
    TestId id;
    QString target;
    int onRetry = 0;     ///< Runs in which it both failed and passed.
    int betweenRuns = 0; ///< Runs in which it failed although it passed in another just like them.
    int runs = 0;        ///< In which it passed or failed.
    QString latestRun;   ///< The last in which it flaked.

    [[nodiscard]] int flakes() const { return onRetry + betweenRuns; }
};

struct TimedTest {
    TestId id;
    QString target;
    std::vector<double> seconds; ///< In recent runs, oldest first.
    QString latestRun;
};

/// Whether a run that ended so has results for others to be compared with.
bool canBeBaseline(Verdict verdict);

class History {
public:
    /// How many of a target's latest runs say how long its tests take.
    static constexpr int timedRuns = 10;

    explicit History(QString home);
    ~History();
    Q_DISABLE_COPY_MOVE(History)

    /// Newest first.
    std::vector<PastRun> runs(const QString& project);

    /// Makes run `id` the baseline of its project and target, in place of any other, or takes that
    /// back. Throws an Error if there is no such run, or it cannot be one.
    void setPinned(const QString& id, bool pinned);

    /// The id of the baseline of run `id`'s project and target. Empty if none is pinned.
    QString baselineFor(const QString& id);

    /// Adds to the index what it lacks of runs that an earlier version stored, and returns their
    /// number. Throws Cancelled; a later call goes on from there.
    int indexEarlierRuns(const QString& project, const std::stop_token& stop,
                         const ProgressSink& progress);

    /// Those on which any benchmark has a value, the most recently measured first.
    QStringList measuredTargets(const QString& project);
    Trends trends(const QString& project, const QString& target);

    /// The most often flaky first, and at most `limit`.
    std::vector<FlakyTest> flakyTests(const QString& project, int limit);

    /// Every test that ran in a target's latest runs. Whole runs are preferred to partial ones.
    std::vector<TimedTest> testDurations(const QString& project);

private:
    QString m_home;
    std::unique_ptr<Database> m_database;
};

} // namespace shakedown
