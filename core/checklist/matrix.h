// From a matrix as it is written or generated to its entries.
#pragma once

#include "model/checklist.h"

namespace shakedown::qa {

/// Of a checklist or a matrix. A reader need take only one byte more to have it refused.
constexpr qsizetype mostFileBytes = qsizetype{4} * 1024 * 1024;

/// A matrix file or a generator's output: a list of entries, or an object with `include`, axes and
/// `exclude`. Throws an Error with the code `bad-matrix` that names `source` and the entry.
WrittenMatrix parseMatrix(const QByteArray& bytes, const QString& source);

/// Never empty, and their names differ. Throws an Error that names `source` and the entry.
QList<MatrixEntry> entriesOf(const WrittenMatrix& matrix, const QString& source);

/// The one entry of a checklist with no matrix.
MatrixEntry soleEntry();

/// Those of `channel`, or all if that is empty, to which any check applies. Throws an Error if none
/// is left, or if a required check applies to none of `all`, as a misspelt condition would have it,
/// or if a value that chooses entries misses some by a slip of the pen.
QList<MatrixEntry> chosenEntries(const Checklist& checklist, const QList<MatrixEntry>& all,
                                 const QString& channel);

/// The fields that Shakedown itself reads.
QStringList meaningfulFields();

/// `MATRIX_<FIELD>` for each field.
Variables matrixVariables(const MatrixEntry& entry);

} // namespace shakedown::qa
