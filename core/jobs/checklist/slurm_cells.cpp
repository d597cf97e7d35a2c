#include "jobs/checklist/slurm_cells.h"

#include "checklist/fitness.h"
#include "jobs/checklist/slurm_ledger.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"
#include "process/programs.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QFile>

#include <thread>

namespace shakedown::qa {
namespace {

QString slurmNameOf(const SlurmJob& job) {
    return "shakedown-" + job.folder.section('-', -1);
}

/// Its content changes with each cancel, which tells a follower to submit no more.
QString cancelNoteOf(const QString& round) {
    return roundFolder(dataHome(), round) + "/slurm-cancelled";
}

QByteArray latestCancelOf(const QString& round) {
    const QString note = cancelNoteOf(round);
    return readFileOrEmpty(note);
}

slurm::JobsByName answeredQueue(const std::stop_token& stop) {
    const slurm::Queue queue = slurm::queue(stop);
    if (!queue.silence.isEmpty()) {
        throw Error::blocked({.code = "slurm-unreachable",
                              .summary = tr("Slurm does not answer."),
                              .evidence = queue.silence.split('\n'),
                              .remedy = tr("Try again once squeue works on this machine.")});
    }
    return queue.jobs;
}

void requireSlurm() {
    if (!hasSlurm()) {
        throw Error::blocked({.code = "no-slurm",
                              .summary = tr("Slurm's sbatch is not on the PATH."),
                              .remedy = tr("Run Shakedown on a login node of the cluster.")});
    }
}

/// An empty one for the checks that are done once.
MatrixEntry entryOfWork(const Round& round, const EntryWork& work) {
    if (work.entry.isEmpty()) {
        return {};
    }
    const auto found = std::ranges::find(round.entries, work.entry, &MatrixEntry::name);
    if (found == round.entries.cend()) {
        throw Error::input({.code = "unknown-entry",
                            .summary = tr("The round has no entry “%1”.").arg(work.entry)});
    }
    return *found;
}

Variables sbatchOptionsFor(const MatrixEntry& entry, const SlurmDefaults& defaults) {
    const auto field = [&entry](const char* name, const QString& otherwise = {}) {
        const QString value = entry.fields.value(name).trimmed();
        return value.isEmpty() ? otherwise : value;
    };
    return {{"partition", field("slurm_partition", defaults.partition)},
            {"account", field("slurm_account", defaults.account)},
            {"time", field("slurm_time", defaults.time)},
            {"gres", field("slurm_gres", wantsGpu(entry) ? "gpu:1" : "")},
            {"constraint", field("slurm_constraint")},
            {"cpus-per-task", field("slurm_cpus")},
            {"mem", field("slurm_memory")}};
}

class SlurmFollower {
public:
    SlurmFollower(const QString& round, SlurmDefaults defaults, const RoundWatcher& watcher,
                  std::stop_token stop)
        : m_ledger(round, watcher), m_round(m_ledger.round()), m_defaults(std::move(defaults)),
          m_watcher(watcher), m_stop(std::move(stop)), m_cancel(latestCancelOf(round)) {}

    void run(const QList<EntryWork>& work) {
        std::ranges::copy_if(work, std::back_inserter(m_unsent),
                             [this](const EntryWork& one) { return isInNoJob(one); });
        m_total = left();
        if (!m_unsent.isEmpty()) {
            answeredQueue(m_stop);
        }
        m_following.start();
        while (left() > 0) {
            if (poll()) {
                submitUnsent();
            }
            pause();
            heedCancel();
        }
    }

private:
    [[nodiscard]] qsizetype left() const { return m_unsent.size() + m_ledger.jobs().size(); }
    [[nodiscard]] bool isCancelled() const { return latestCancelOf(m_round.id) != m_cancel; }

    void say(const QString& text) const {
        m_watcher.active({.text = text, .done = m_total - left(), .total = m_total});
    }

    [[nodiscard]] bool isInNoJob(const EntryWork& work) const {
        const QString entry = entryOfWork(m_round, work).name;
        QStringList checks = work.checks;
        for (const SlurmJob& job : m_ledger.jobs()) {
            checks.removeIf([&](const QString& check) {
                return job.entry == entry && job.checks.contains(check);
            });
        }
        return !checks.isEmpty();
    }

    void submitUnsent() {
        if (m_fullAt && m_ledger.jobs().size() >= *m_fullAt) {
            return;
        }
        m_fullAt.reset();
        for (bool takesMore = true; takesMore && !m_unsent.isEmpty() && !isCancelled();) {
            throwIfCancelled(m_stop);
            say(counted(m_unsent.size(), "Submitting 1 job", "Submitting %1 jobs"));
            const EntryWork work = m_unsent.takeFirst();
            const QString system = work.entry.isEmpty() ? "" : systemOf(entryOfWork(m_round, work));
            if (system == "windows" || system == "macos") {
                m_ledger.block({work},
                               {Obstacle::None, tr("It needs %1, and Slurm's nodes run Linux.")
                                                    .arg(system == "macos" ? "macOS" : "Windows")});
            } else {
                takesMore = submit(work);
            }
        }
    }

    /// False if Slurm takes no more for now.
    bool submit(const EntryWork& work) {
        SlurmJob job{
            .entry = work.entry, .checks = work.checks, .folder = "slurm-" + newRecordId()};
        const SlurmFolder folder(m_round.id, job);
        const slurm::Submission submission{
            .name = slurmNameOf(job),
            .comment = dotted({m_round.checklist.name, work.entry}),
            .options = sbatchOptionsFor(entryOfWork(m_round, work), m_defaults),
            .command = {.program = companionProgram("shakedown-cli"),
                        .arguments = {"checklist", "job", folder.path()},
                        .directory = folder.path(),
                        .environment = {{"SHAKEDOWN_HOME", folder.home()}}},
            .output = folder.output(),
            .script = folder.script()};
        folder.prepare(m_round, work);
        // First, so that Slurm never has a job of which a later start of Shakedown knows nothing.
        m_ledger.note({job});
        const slurm::Receipt receipt = slurm::submit(submission, m_stop);
        job.number = receipt.number;
        job.detail = receipt.words;
        using enum slurm::Receipt::Answer;
        if (receipt.answer == Full && m_ledger.jobs().size() > 1) {
            m_ledger.withdraw(job);
            m_unsent.prepend(work);
            m_fullAt = m_ledger.jobs().size();
            return false;
        }
        if (receipt.answer == Refused || receipt.answer == Full) {
            m_ledger.settle({{job, {Obstacle::Refused, receipt.words}}}, m_stop);
            return true;
        }
        m_ledger.note({job});
        if (!job.number.isEmpty() && isCancelled()) {
            slurm::cancel({job.number}, m_stop); // The cancel came too early to see this one.
        }
        return receipt.answer == Accepted;
    }

    /// False if the controller does not answer.
    bool poll() {
        if (m_ledger.jobs().isEmpty()) {
            return true;
        }
        const slurm::Queue queue = slurm::queue(m_stop);
        const bool answers = queue.silence.isEmpty();
        QList<SlurmJob> changed;
        QList<SlurmJob> over;
        for (const SlurmJob& job : m_ledger.jobs()) {
            const SlurmFolder folder(m_round.id, job);
            const auto found = queue.jobs.constFind(slurmNameOf(job));
            const bool listed = found != queue.jobs.cend();
            if (listed && !found->hasEnded() && !wasRequeued(job, folder, *found)) {
                m_patience.remove(job.folder);
                if (const SlurmJob now = updatedBy(job, *found);
                    std::tie(now.number, now.state, now.detail) !=
                    std::tie(job.number, job.state, job.detail)) {
                    changed << now;
                }
            } else if (folder.outcome() == SlurmFolder::Outcome::Finished ||
                       (answers && isPastHope(job, listed ? &*found : nullptr))) {
                over << job;
            }
        }
        m_ledger.note(changed);
        settle(over, queue.jobs);
        say(answers ? tally() : tr("Slurm does not answer. Still waiting: %1").arg(queue.silence));
        return answers;
    }

    /// A shared file system may be late to show a bundle, and a busy controller a new job.
    bool isPastHope(const SlurmJob& job, const slurm::JobStatus* status) {
        if (status != nullptr && status->phase != slurm::Phase::Completed) {
            return true;
        }
        if (!m_patience.contains(job.folder)) {
            m_patience.insert(job.folder, QDeadlineTimer(status != nullptr ? 90'000 : 1000));
        }
        return m_patience.value(job.folder).hasExpired();
    }

    void settle(const QList<SlurmJob>& over, slurm::JobsByName known) {
        QStringList forgotten;
        for (const SlurmJob& job : over) {
            if (!known.contains(slurmNameOf(job)) && !job.number.isEmpty() &&
                SlurmFolder(m_round.id, job).outcome() != SlurmFolder::Outcome::Finished) {
                forgotten << job.number;
            }
        }
        const slurm::JobsByName accounted = slurm::accounted(forgotten, m_stop);
        for (const auto& [name, status] : accounted.asKeyValueRange()) {
            if (status.hasEnded() && !known.contains(name)) {
                known.insert(name, status);
            }
        }
        QList<SlurmLedger::Ended> ended;
        for (SlurmJob job : over) {
            std::optional<slurm::JobStatus> status;
            if (const auto found = known.constFind(slurmNameOf(job)); found != known.cend()) {
                status = *found;
                job.number = found->number;
            }
            ended.append({job, endingOf(job, SlurmFolder(m_round.id, job), status)});
        }
        m_ledger.settle(ended, m_stop);
    }

    [[nodiscard]] QString tally() const {
        const auto running =
            std::ranges::count(m_ledger.jobs(), JobState::Running, &SlurmJob::state);
        return tr("On Slurm: %1 running, %2 waiting")
            .arg(QString::number(running), QString::number(left() - running));
    }

    /// A tenth of the time so far: quick for short jobs, and light on the controller for long ones.
    void pause() const {
        const QDeadlineTimer next(std::clamp<qint64>(m_following.elapsed() / 10, 500, 30'000));
        while (left() > 0 && !next.hasExpired() && !isCancelled()) {
            throwIfCancelled(m_stop);
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    }

    void heedCancel() {
        if (const QByteArray latest = latestCancelOf(m_round.id); latest != m_cancel) {
            m_cancel = latest;
            m_following.restart();
            m_ledger.block(std::exchange(m_unsent, {}),
                           {Obstacle::Cancelled, tr("It was cancelled before it was submitted.")});
        }
    }

    SlurmLedger m_ledger;
    const Round& m_round;
    SlurmDefaults m_defaults;
    const RoundWatcher& m_watcher;
    std::stop_token m_stop;
    QByteArray m_cancel;
    QList<EntryWork> m_unsent;
    qsizetype m_total = 0;
    std::optional<qsizetype> m_fullAt; ///< How many jobs Slurm had when it would take no more.
    QElapsedTimer m_following;
    QHash<QString, QDeadlineTimer> m_patience;
};

} // namespace

bool hasSlurm() {
    return slurm::isInstalled();
}

void runOnSlurm(const QString& round, const QList<EntryWork>& work, const SlurmDefaults& defaults,
                const RoundWatcher& watcher, const std::stop_token& stop) {
    requireSlurm();
    const std::unique_ptr<Lock> lock = lockRound(round);
    SlurmFollower(round, defaults, watcher, stop).run(work);
}

void cancelSlurmJobs(const QString& round, const std::stop_token& stop) {
    requireSlurm();
    Rounds rounds(dataHome());
    if (rounds.has(round)) {
        writeFile(cancelNoteOf(round), newRecordId().toUtf8());
    }
    const QList<SlurmJob> jobs = activeJobs(rounds.load(round));
    if (jobs.isEmpty()) {
        return;
    }
    const slurm::JobsByName listed = answeredQueue(stop);
    QStringList numbers;
    QList<SlurmFolder> folders;
    for (const SlurmJob& job : jobs) {
        if (const auto found = listed.constFind(slurmNameOf(job));
            found != listed.cend() && !found->hasEnded()) {
            numbers << found->number;
            folders << SlurmFolder(round, job);
        }
    }
    slurm::cancel(numbers, stop);
    std::ranges::for_each(folders, &SlurmFolder::noteCancelled);
}

void performSlurmJob(const QString& folder, const RoundWatcher& watcher,
                     const std::stop_token& stop) {
    SlurmFolder(QFileInfo(folder).absoluteFilePath()).perform(watcher, stop);
}

} // namespace shakedown::qa
