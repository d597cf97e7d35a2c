// Causes, findings and bisections as plain text.
#pragma once

#include "model/explanation.h"
#include "model/run.h"

namespace shakedown {

/// One line for each, with its branches and its mark.
QStringList libraryLines(const QList<LibraryLine>& libraries);

/// Its evidence, libraries and stacks.
QString evidenceText(const Cause& cause);

QString experimentsText(const TestFinding& finding);

/// What a run says of why it failed. Empty if nothing.
QString inquiriesText(const Run& run);

QString explanationText(const Explanation& explanation);

} // namespace shakedown
