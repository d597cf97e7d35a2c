// The file format of a checklist. docs/checklist-format.md describes it.
#pragma once

#include "model/checklist.h"

namespace shakedown::qa {

/// Throws an Error with the code `bad-checklist` that names the file and the line or key.
Checklist parseChecklist(const QByteArray& bytes, const QString& fileName);

/// It reads back as the same checklist, if that is a valid one.
QByteArray checklistText(const Checklist& checklist);

/// Whether a file that parses holds comments, which checklistText() cannot keep.
bool hasComments(const QByteArray& bytes);

/// Whether a path in a repository is named as a checklist is: `checklist.json`,
/// `*.checklist.json`.
bool isChecklistName(const QString& path);

} // namespace shakedown::qa
