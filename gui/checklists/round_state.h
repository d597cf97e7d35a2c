// The round that the Checklists page shows, kept up to date while its cells run here, on Slurm or
// in another process. All reading and writing is done on other threads.
#pragma once

#include "jobs/checklist/slurm_cells.h"
#include "models/task.h"

#include <QTimer>

#include <memory>

namespace shakedown {

class RoundState : public QObject {
    Q_OBJECT

public:
    /// Empty for this machine.
    using Cluster = std::optional<qa::SlurmDefaults>;

    RoundState();

    /// A round with no id is a checklist that has not been run.
    [[nodiscard]] const qa::Standing& standing() const { return m_standing; }
    [[nodiscard]] const qa::Round& round() const { return m_standing.round; }
    [[nodiscard]] const QList<qa::Night>& nights() const { return m_nights; }
    [[nodiscard]] const qa::Activity& activity() const { return m_activity; }

    /// Until it is, a sign-off may be stale without anyone knowing.
    [[nodiscard]] bool isHeldAgainstRelease() const { return m_checked; }
    [[nodiscard]] bool isRunning() const { return m_running.isRunning(); }
    [[nodiscard]] bool isRunningHere() const { return isRunning() && !m_onSlurm; }
    [[nodiscard]] bool isRunElsewhere() const { return m_locked && !isRunning(); }

    /// Follows its Slurm jobs, if it has any.
    void open(const QString& id);
    void preview(const qa::Round& unstarted);
    /// Reads it again, and holds it against the release as that is now.
    void refresh();

    void start(const qa::RoundRequest& request, const Cluster& cluster);
    void run(const QList<qa::EntryWork>& work, const Cluster& cluster);
    void cancel();

    /// Calls `write` with the round's id, and then `then` unless it threw. Writes keep their order,
    /// and are finished also if the window closes.
    void record(const std::function<void(const QString&)>& write,
                const std::function<void()>& then = {});

signals:
    /// Another round, or other entries or nights.
    void replaced();
    void changed();
    /// A new round is in the store.
    void started(const QString& id);
    /// Something that the user did has worked, so an earlier error is past.
    void succeeded();
    void failed(const Diagnosis& why);

private:
    struct Feed;
    struct Loaded {
        qa::Standing standing;
        QList<qa::Night> nights;
        bool locked = false;
    };

    void perform(const std::function<qa::Round(const std::stop_token&)>& prepare,
                 const std::optional<QList<qa::EntryWork>>& work, const Cluster& cluster);
    void load(bool withNights);
    void show(const Loaded& loaded, bool withNights);
    void check();
    void tick();

    QString m_id; ///< Wanted. round() follows once it is loaded.
    qa::Standing m_standing;
    QList<qa::Night> m_nights;
    qa::Activity m_activity;
    bool m_checked = false;
    bool m_locked = false;
    bool m_onSlurm = false;
    bool m_mayFollow = false;
    std::shared_ptr<Feed> m_feed;
    QTimer m_ticks;
    Task m_loading;
    Task m_checking;
    Task m_running;
    Task m_cancelling;
    QThreadPool m_writes;
};

} // namespace shakedown
