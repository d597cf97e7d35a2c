// Libraries, values and patches as coloured lines.
#pragma once

#include "model/cause.h"
#include "widgets/toned_text.h"

namespace shakedown {

/// The tree, then the folders that were `searched` in vain.
QList<TonedLine> linesOfLibraries(const QList<LibraryLine>& libraries, const QStringList& searched);

QList<TonedLine> linesOfDifference(const Failure& failure);
QList<TonedLine> linesOfPatch(const QString& patch);

} // namespace shakedown
