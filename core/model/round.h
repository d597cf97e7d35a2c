// One pass of a checklist over one release, and all that machines and people have recorded in it.
// Records are only ever added. model/round_grid.h says what they come to.
#pragma once

#include "model/checklist.h"

#include <QDateTime>
#include <QSet>

namespace shakedown::qa {

/// What a round vouches for. Package versions belong to it too, but are known only from results.
struct Release {
    QString version;  ///< The checklist's.
    QString revision; ///< Its name, which says nothing about sameness.
    QString commit;   ///< Empty with no repository.
    QString changes;  ///< A digest of uncommitted changes. Empty if there were none.
    Variables refs;   ///< The commit of each ref that a check names.
};

/// How to read a checklist and its release again, on the machine that started the round.
struct RoundRequest {
    QString file;    ///< Absolute, or from the top of `project`.
    QString project; ///< A folder or URL. Empty for the repository that holds the file, if any.
    QString ref;     ///< Empty for the working copy.
    QString channel; ///< Only entries of this channel. Empty for all.

    bool operator==(const RoundRequest&) const = default;
};

/// Where a round's commands run: in a copy of a repository's commit, or else in a plain folder.
struct ChecklistHome {
    QString repository;
    QString content; ///< The commit in its mirror, uncommitted changes included.
    QString folder;  ///< From the top of that copy, or absolute.
};

enum class CellStatus { Pending, Passed, Failed, Blocked, Waived };

constexpr auto namesOf(CellStatus /*tag*/) {
    return std::array{"pending", "passed", "failed", "blocked", "waived"};
}

/// Why a blocked cell has no result, where that is not this machine's lack.
enum class Obstacle { None, Inconclusive, Refused, Preempted, Lost, Cancelled };

constexpr auto namesOf(Obstacle /*tag*/) {
    return std::array{"", "inconclusive", "refused", "preempted", "lost", "cancelled"};
}

struct Machine {
    /// Stands for one data folder. What it submits to Slurm has that id with `/slurm` after it.
    QString site;
    QString host;
    QString system;
    QString deviceId; ///< `cpu`, `cuda:0`. Empty if no device was used, as are the next two.
    QString hardware;
    QString driver;

    bool operator==(const Machine&) const = default;
};

struct CellResult {
    QString id; ///< Unique everywhere, as is each record's, so that merging twice adds nothing.
    QDateTime time;
    QString entry; ///< Empty for a check that is done once.
    QString check;
    CellStatus status = CellStatus::Pending; ///< Never Waived. Pending takes back a manual result.
    Obstacle obstacle = Obstacle::None;
    QString detail; ///< Of a manual step, the notes.
    QString run;    ///< Empty if nothing ran.
    double seconds = 0;
    Machine machine;
    QString packageVersion;  ///< Of the released package, as installed when the check ran.
    QString person;          ///< Who did a manual step.
    QStringList screenshots; ///< Names of PNG files in the round's folder.
};

/// It covers the cell as it was, and lapses if that then fails in another way.
struct Waiver {
    QString id;
    QDateTime time;
    QString entry;
    QString check;
    QString person;
    QString reason; ///< Empty withdraws the waiver before it.
    CellStatus status = CellStatus::Pending;
    QString detail;
};

struct SignOff {
    QString id;
    QDateTime time;
    QString person;
    QString remark;
    Release release;
    QStringList packageVersions;
    QList<Machine> machines;
    QString evidence; ///< A digest of the records that decided the required cells.
};

enum class JobState { Queued, Running, Ended };

constexpr auto namesOf(JobState /*tag*/) {
    return std::array{"queued", "running", "ended"};
}

/// The state of the Slurm job of one entry. The latest record with the same `folder` holds. These
/// stay on the machine that submitted them, and are in no bundle.
struct SlurmJob {
    QString id;
    QDateTime time;
    QString entry;
    QStringList checks; ///< Those that it is to run.
    QString folder;     ///< Its name, in the round's folder.
    QString number;     ///< Slurm's. Empty until sbatch has answered.
    JobState state = JobState::Queued;
    QString detail; ///< Why it waits, or where it runs.
};

struct Round {
    QString id;
    QDateTime started;
    RoundRequest request; ///< Its project is located. With no file, the round came in a bundle.
    ChecklistHome home;
    Checklist checklist;
    Release release;
    QList<MatrixEntry> entries; ///< A bundle may add to them.
    /// The names of those that one did. They never run here, as their fields, an installation line
    /// among them, are another machine's word.
    QSet<QString> importedEntries;

    /// Each in the order of recording.
    QList<CellResult> results;
    QList<Waiver> waivers;
    QList<SignOff> signOffs;
    QList<SlurmJob> jobs;
};

using RoundRecord = std::variant<MatrixEntry, CellResult, Waiver, SignOff, SlurmJob>;

void apply(Round& round, const RoundRecord& record);

QString newRecordId();

/// "2.4.0 · main 4be21c9, with uncommitted changes".
QString titleOf(const Release& release);

/// "lab-3: NVIDIA H100 · CUDA, driver 580.95".
QString titleOf(const Machine& machine);

/// One sentence for each way in which `now` is another release than `before`.
QStringList differences(const Release& before, const Release& now);

/// `2.4.0+cu126` and `2.4.0+cpu` are builds of one version.
QString publicVersion(const QString& version);

/// The jobs that have not ended, each in its latest state.
QList<SlurmJob> activeJobs(const Round& round);

} // namespace shakedown::qa
