// What is written of a checklist's round.
#pragma once

#include "model/round_grid.h"
#include "reports/exports.h"

namespace shakedown::qa {

struct RoundReport {
    Standing standing;
    QList<Night> nights; ///< Latest first.
    QString folder;      ///< Holds its screenshots.
};

/// For a terminal.
QString roundText(const Standing& standing);

/// `cells[]` has one member for each entry, with its `checks[]`.
QByteArray roundJson(const Standing& standing);

/// In JUnit a required cell that is blocked or pending is an error, so that no reader takes an
/// incomplete round for green.
QByteArray exported(const RoundReport& report, ExportFormat format,
                    const QLocale& locale = QLocale::c());

} // namespace shakedown::qa
