// What people record in a round: manual steps, waivers and the sign-off. Each throws an Error, and
// records nothing, if it lacks a name or a reason or the round does not allow it.
#pragma once

#include "model/diagnosis.h"
#include "model/round_grid.h"

#include <stop_token>

namespace shakedown::qa {

struct CellName {
    QString entry;
    QString check;

    bool operator==(const CellName&) const = default;
};

struct ManualAnswer {
    std::optional<CellStatus> status; ///< Empty saves the notes, and leaves the verdict as it is.
    QString person;
    QString notes;
    QByteArrayList screenshots; ///< PNG files' content.
    QString seen; ///< The id of the result that these were typed over. A later one's notes stay.
};

/// In the round's folder. Returns its path.
QString keepScreenshot(const QString& round, const QByteArray& png);

void answerManualStep(const QString& round, const CellName& cell, const ManualAnswer& answer);

/// Those of `cells` that are open.
void waive(const QString& round, const QList<CellName>& cells, const QString& person,
           const QString& reason);
void withdrawWaivers(const QString& round, const QList<CellName>& cells, const QString& person);

/// Why the round cannot be signed off as it stands. Empty if it can.
std::optional<Diagnosis> obstacleToSigning(const Standing& standing);

/// `evidence` is that of the grid which the person saw, so that they sign nothing else.
void signOff(const QString& round, const QString& evidence, const QString& person,
             const QString& remark, const std::stop_token& stop);

} // namespace shakedown::qa
