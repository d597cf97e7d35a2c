#include "jobs/checklist/slurm_ledger.h"

#include "jobs/checklist/bundles.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"

namespace shakedown::qa {
namespace {

SlurmJob restamped(SlurmJob job) {
    job.id = newRecordId();
    job.time = QDateTime::currentDateTimeUtc();
    return job;
}

} // namespace

SlurmLedger::SlurmLedger(const QString& round, RoundWatcher watcher)
    : m_rounds(dataHome()), m_round(m_rounds.load(round)), m_watcher(std::move(watcher)),
      m_machine(thisMachine()) {
    m_machine.site += "/slurm";
    for (const SlurmJob& job : activeJobs(m_round)) {
        m_jobs.insert(job.folder, job);
    }
    for (const CellResult& result : std::as_const(m_round.results)) {
        m_knownResults << result.id;
    }
}

void SlurmLedger::note(const QList<SlurmJob>& jobs) {
    QList<RoundRecord> records;
    for (const SlurmJob& job : jobs) {
        records << restamped(job);
    }
    store(records);
}

void SlurmLedger::block(const QList<EntryWork>& work, const SlurmEnding& why) {
    QList<RoundRecord> records;
    for (const EntryWork& one : work) {
        records += blocksOf(one, why);
    }
    store(records);
}

void SlurmLedger::withdraw(SlurmJob job) {
    close({{std::move(job)}});
}

void SlurmLedger::settle(const QList<Ended>& ended, const std::stop_token& stop) {
    QList<Settled> settled;
    std::exception_ptr failure;
    bool merges = false;
    try {
        for (const Ended& one : ended) {
            merges |= SlurmFolder(m_round.id, one.job).outcome() != SlurmFolder::Outcome::None;
            settled << merged(one, stop);
        }
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    if (merges) {
        tellOfMerged();
    }
    close(settled);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

SlurmLedger::Settled SlurmLedger::merged(const Ended& ended, const std::stop_token& stop) const {
    const SlurmFolder folder(m_round.id, ended.job);
    EntryWork open{ended.job.entry, ended.job.checks};
    const SlurmFolder::Outcome outcome = folder.outcome();
    if (outcome == SlurmFolder::Outcome::None) {
        return {ended.job, blocksOf(open, ended.ending)};
    }
    try {
        importBundle({.file = folder.bundle(outcome),
                      .project = m_round.request.project,
                      .round = m_round.id,
                      .site = m_machine.site},
                     stop);
    } catch (const Error& error) {
        // Any other error is this machine's, and the next start tries again.
        const QString code = error.diagnosis().code;
        if (code != "other-release" && code != "bad-bundle") {
            throw;
        }
        const SlurmEnding why{code == "bad-bundle" ? Obstacle::Lost : Obstacle::Refused,
                              tr("The results of Slurm job %1 were not merged. %2")
                                  .arg(ended.job.number, QString::fromUtf8(error.what()))};
        return {ended.job, blocksOf(open, why), true};
    }
    const QStringList done = folder.checksDone();
    open.checks.removeIf([&done](const QString& check) { return done.contains(check); });
    return {ended.job, blocksOf(open, ended.ending)};
}

QList<RoundRecord> SlurmLedger::blocksOf(const EntryWork& work, const SlurmEnding& why) const {
    QList<RoundRecord> records;
    for (const QString& check : work.checks) {
        records << CellResult{.id = newRecordId(),
                              .time = QDateTime::currentDateTimeUtc(),
                              .entry = work.entry,
                              .check = check,
                              .status = CellStatus::Blocked,
                              .obstacle = why.obstacle,
                              .detail = why.detail,
                              .machine = m_machine};
    }
    return records;
}

void SlurmLedger::close(const QList<Settled>& settled) {
    QList<RoundRecord> records;
    for (const Settled& one : settled) {
        SlurmJob job = restamped(one.job);
        job.state = JobState::Ended;
        records << one.blocks << job;
    }
    store(records);
    for (const Settled& one : settled) {
        try {
            SlurmFolder(m_round.id, one.job).clear(one.keepsBundle);
        } catch (const Error& error) {
            // A failed node may hold files open, which must not keep the other jobs unmerged.
            m_watcher.active({.entry = one.job.entry, .text = error.diagnosis().summary});
        }
    }
}

void SlurmLedger::store(const QList<RoundRecord>& records) {
    if (records.isEmpty()) {
        return;
    }
    m_rounds.add(m_round.id, records);
    for (const RoundRecord& record : records) {
        if (const auto* result = std::get_if<CellResult>(&record)) {
            m_knownResults << result->id;
        } else if (const auto& job = std::get<SlurmJob>(record); job.state == JobState::Ended) {
            m_jobs.remove(job.folder);
        } else {
            m_jobs.insert(job.folder, job);
        }
        m_watcher.recorded(record);
    }
}

void SlurmLedger::tellOfMerged() {
    const Round now = m_rounds.load(m_round.id);
    for (const CellResult& result : now.results) {
        if (result.machine.site == m_machine.site && !m_knownResults.contains(result.id)) {
            m_knownResults << result.id;
            m_watcher.recorded(result);
        }
    }
}

} // namespace shakedown::qa
