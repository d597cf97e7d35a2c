// What a round's records come to: entries by checks, and the one place that decides whether a
// release is green.
#pragma once

#include "model/round.h"

namespace shakedown::qa {

struct GridCell {
    bool applies = false;
    CellStatus status = CellStatus::Pending;
    std::optional<CellResult> result; ///< The one that decides.
    std::optional<Waiver> waiver;     ///< If it is waived.
    std::optional<SlurmJob> job;      ///< If one is under way, which makes the cell pending.
    bool failedBefore = false;        ///< It has passed since, in this round.

    [[nodiscard]] bool isOpen() const {
        return applies && status != CellStatus::Passed && status != CellStatus::Waived;
    }
};

/// "Passed", "Blocked", "Preempted", "Queued". Empty if it does not apply.
QString wordFor(const GridCell& cell);
QString wordFor(CellStatus status);

/// Why it is as it is: the result's detail, the job's, or the waiver's reason.
QString detailOf(const GridCell& cell);

struct GridLine {
    MatrixEntry entry;
    QList<GridCell> cells; ///< By check. One that is done once is the same in each line.
    /// The worst of its required cells, or of its optional ones if it has no others.
    CellStatus status = CellStatus::Pending;
    QString detail; ///< Of the first cell that has that status.
    QString run;    ///< That cell's, or else the entry's latest.
};

enum class RoundVerdict { Passed, Failed, Incomplete };

constexpr auto namesOf(RoundVerdict /*tag*/) {
    return std::array{"passed", "failed", "incomplete"};
}

struct RoundGrid {
    QList<GridLine> lines;
    QMap<CellStatus, int> required; ///< Cells, where a check that is done once counts once.
    QMap<CellStatus, int> optional;
    QStringList packageVersions; ///< That passed cells tested, without local parts.
    QList<Machine> machines;     ///< On which cells passed or failed.
    RoundVerdict verdict = RoundVerdict::Incomplete;
    QString sentence; ///< "2 required cells fail".
    QString detail;
    QString evidence; ///< As a sign-off would record it now.
};

/// Of each site the latest result counts. Between sites a failure stands over a pass, and a pass
/// over a block. Of a manual step the latest counts, wherever it was recorded. Passed needs a
/// required cell that passed, none that is open, and one package version in each channel.
RoundGrid gridOf(const Round& round);

/// A round as it is shown and exported.
struct Standing {
    Round round;
    RoundGrid grid;
    /// Why the round no longer speaks for the release as it is now. Each is a sentence.
    QStringList outdated;

    [[nodiscard]] const SignOff* signOff() const {
        return round.signOffs.isEmpty() ? nullptr : &round.signOffs.last();
    }
    /// Empty if there is no sign-off, or it holds.
    [[nodiscard]] QStringList whyStale() const;
    /// "Signed off by Ada on 2026-12-29 18:04 UTC", "Stale sign-off by …", "Not signed off".
    [[nodiscard]] QString signOffText() const;
};

/// An earlier round, for the columns beside the grid.
struct Night {
    QString id;
    QDateTime started;
    QString release;
    RoundVerdict verdict = RoundVerdict::Incomplete;
    QString sentence;
    QMap<QString, CellStatus> entries;
};

Night nightOf(const Round& round);

} // namespace shakedown::qa
