#include "checklists/round_state.h"

#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "store/rounds.h"

#include <mutex>

namespace shakedown {
namespace {

constexpr int liveMilliseconds = 100;
constexpr int pollingMilliseconds = 1500;

} // namespace

/// What the running job has to say, until the window takes it.
struct RoundState::Feed {
    std::mutex mutex;
    QString id;
    qa::Activity activity;
    bool recorded = false;
    /// Unlike the task's own stop, it lets the window hear when the job has ended.
    std::stop_source halt;
};

RoundState::RoundState() {
    m_writes.setMaxThreadCount(1);
    connect(&m_ticks, &QTimer::timeout, this, &RoundState::tick);
}

void RoundState::open(const QString& id) {
    m_id = id;
    m_mayFollow = true;
    refresh();
}

void RoundState::preview(const qa::Round& unstarted) {
    m_loading.cancel();
    m_checking.cancel();
    m_id.clear();
    show({{unstarted, qa::gridOf(unstarted)}}, true);
}

void RoundState::refresh() {
    if (!m_id.isEmpty()) {
        load(true);
        check();
    }
}

void RoundState::load(bool withNights) {
    withNights = withNights || m_id != round().id;
    m_loading.start(
        [id = m_id, withNights](auto&&...) {
            // Asked first, so that what another process records as it ends is not missed.
            const bool locked = Lock::isHeld(qa::roundLockPath(dataHome(), id));
            Loaded loaded{qa::recordedStanding(id), {}, locked};
            if (withNights) {
                loaded.nights = qa::nightsBefore(loaded.standing.round, qa::shownNights);
            }
            return loaded;
        },
        [this, withNights](const Loaded& loaded) { show(loaded, withNights); },
        std::bind_front(&RoundState::failed, this));
}

void RoundState::check() {
    m_checking.start(
        [id = m_id](const std::stop_token& stop, auto&&) { return qa::standingOf(id, stop); },
        [this](const qa::Standing& checked) {
            if (checked.round.id != round().id) {
                show({checked, {}, m_locked}, true);
            }
            m_standing.outdated = checked.outdated;
            m_checked = true;
            emit changed();
        },
        std::bind_front(&RoundState::failed, this));
}

void RoundState::show(const Loaded& loaded, bool withNights) {
    const qa::Round& now = loaded.standing.round;
    const bool same = !now.id.isEmpty() && now.id == round().id;
    const bool reshaped = !same || now.entries.size() != round().entries.size() ||
                          (withNights && loaded.nights.size() != m_nights.size());
    const QStringList outdated = same ? m_standing.outdated : QStringList();
    m_checked = m_checked && same;
    m_standing = loaded.standing;
    m_standing.outdated = outdated;
    m_nights = withNights ? loaded.nights : m_nights;
    m_locked = loaded.locked;
    if (reshaped) {
        emit replaced();
    }
    emit changed();
    if (isRunning()) {
        return;
    }
    m_locked ? m_ticks.start(pollingMilliseconds) : m_ticks.stop();
    if (!m_locked && std::exchange(m_mayFollow, false) && !qa::activeJobs(round()).isEmpty()) {
        run({}, qa::SlurmDefaults());
    }
}

void RoundState::start(const qa::RoundRequest& request, const Cluster& cluster) {
    perform(std::bind_front(qa::startRound, request), std::nullopt, cluster);
}

void RoundState::run(const QList<qa::EntryWork>& work, const Cluster& cluster) {
    perform([shown = round()](const std::stop_token&) { return shown; }, work, cluster);
}

void RoundState::perform(const std::function<qa::Round(const std::stop_token&)>& prepare,
                         const std::optional<QList<qa::EntryWork>>& work, const Cluster& cluster) {
    m_feed = std::make_shared<Feed>();
    m_onSlurm = cluster.has_value();
    m_activity = {.text = tr("Starting")};
    const auto job = [=, feed = m_feed](const std::stop_token& closing, auto&&) {
        const std::stop_callback link(closing, [&feed] { feed->halt.request_stop(); });
        const auto tell = [&feed](const std::function<void()>& change) {
            const std::scoped_lock lock(feed->mutex);
            change();
        };
        const qa::RoundWatcher watcher{
            [&](const qa::RoundRecord&) { tell([&] { feed->recorded = true; }); },
            [&](const qa::Activity& now) {
                tell([&] { feed->activity = now; });
            }};
        const std::stop_token stop = feed->halt.get_token();
        try {
            const qa::Round round = prepare(stop);
            tell([&] { feed->id = round.id; });
            const QList<qa::EntryWork> wanted = work ? *work : qa::openWork(round);
            cluster ? qa::runOnSlurm(round.id, wanted, *cluster, watcher, stop)
                    : qa::runHere(round.id, wanted, watcher, stop);
        } catch (const Cancelled&) {
            return false;
        }
        return true;
    };
    const auto ended = [this] {
        tick();
        m_running.cancel();
        m_ticks.stop();
        m_activity = {};
        m_locked = false;
        emit changed();
        refresh();
    };
    m_running.start(
        job, [ended](bool /*whole*/) { ended(); },
        [this, ended](const Diagnosis& why) {
            ended();
            emit failed(why);
        });
    m_ticks.start(liveMilliseconds);
    emit changed();
}

void RoundState::tick() {
    if (!isRunning()) {
        if (!m_loading.isRunning()) {
            load(false);
        }
        return;
    }
    std::unique_lock lock(m_feed->mutex);
    const qa::Activity before = m_activity;
    m_activity = m_feed->activity.text.isEmpty() ? m_activity : m_feed->activity;
    const bool isNew = !m_feed->id.isEmpty() && m_feed->id != m_id;
    m_id = isNew ? m_feed->id : m_id;
    const bool recorded = !m_loading.isRunning() && std::exchange(m_feed->recorded, false);
    lock.unlock();
    if (isNew) {
        m_checking.cancel();
        emit started(m_id);
    }
    if (isNew || recorded) {
        load(false);
    }
    if (m_activity != before) {
        emit changed();
    }
}

void RoundState::cancel() {
    if (!m_onSlurm || qa::activeJobs(round()).isEmpty()) {
        m_feed->halt.request_stop();
    }
    if (m_onSlurm && !m_id.isEmpty()) {
        m_cancelling.start(
            [id = m_id](const std::stop_token& stop, auto&&) {
                qa::cancelSlurmJobs(id, stop);
                return true;
            },
            [](bool) {}, std::bind_front(&RoundState::failed, this));
    }
}

void RoundState::record(const std::function<void(const QString&)>& write,
                        const std::function<void()>& then) {
    m_writes.start([this, write, then, id = round().id] {
        std::optional<Diagnosis> failure;
        try {
            write(id);
        } catch (const std::exception& thrown) {
            failure = asError(thrown).diagnosis();
        }
        QMetaObject::invokeMethod(this, [this, then, failure] {
            refresh();
            if (failure) {
                emit failed(*failure);
                return;
            }
            emit succeeded();
            if (then) {
                then();
            }
        });
    });
}

} // namespace shakedown
