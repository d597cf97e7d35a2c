// A list of patterns that match entries of a matrix, each typed as `os=linux gpu_arch_type=cuda`.
#pragma once

#include "model/checklist.h"
#include "options/form_table.h"

namespace shakedown {

FormTable* newPatternTable(const QString& title, const char* name,
                           const QList<qa::EntryPattern>& patterns);

/// Throws an Error unless each word of `text` is NAME=VALUE, with a name of its own.
Variables distinctPairsIn(const QString& text);

/// A row that still shows one of `originals` is that one, whatever its text cannot say.
QList<qa::EntryPattern> patternsIn(const QList<QStringList>& rows,
                                   const QList<qa::EntryPattern>& originals);

} // namespace shakedown
