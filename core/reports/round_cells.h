// A round's cells as a list, and what every report says alike about them.
#pragma once

#include "model/round_grid.h"

namespace shakedown::qa {

/// It points into a Standing.
struct ListedCell {
    QString entry; ///< Empty for a check that is done once.
    const Check* check = nullptr;
    const GridCell* cell = nullptr;
};

/// Those that apply, entry by entry. A check that is done once is listed once, at the end.
QList<ListedCell> listedCells(const Standing& standing);

/// Cells of one entry that ended alike, as all do when it cannot be installed.
struct AlikeCells {
    ListedCell first;
    QStringList checks; ///< Titles.
};

QList<AlikeCells> alikeCells(const QList<ListedCell>& cells);

/// Its name, and whether it is optional.
QString checkTitle(const Check& check);

/// The checklist, the release and the channel to which the round was narrowed.
QString roundSubject(const Standing& standing);

/// The verdict's sentence. That of an outdated round says so.
QString roundSentence(const Standing& standing);

/// "2026-12-29 18:04 UTC".
QString minuteText(const QDateTime& time);

} // namespace shakedown::qa
