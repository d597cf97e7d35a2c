// The JSON of a checklist or a matrix, with what a parser drops: how each decimal was spelt, and
// the order of the axes.
#pragma once

#include "formats/json_field.h"
#include "model/error.h"

namespace shakedown::qa {

struct WrittenDocument {
    Json root; ///< Each decimal is text in it, so that 3.10 is not 3.1.
    QStringList matrixKeys;
};

/// `matrixPointer` is the JSON pointer to the matrix. Throws an Error.
WrittenDocument parseDocument(const QByteArray& bytes, const QString& fileName,
                              const char* matrixPointer);

/// The same complaint under another code.
Error withCode(const Error& error, const char* code);

/// Text, a number or a boolean, as it was written. Empty if absent.
QString scalarOf(const JsonField& field);

/// A program and its arguments.
QStringList programOf(const JsonField& field);

/// One object or a list of them. A list as a value gives a pattern for each of its items.
QList<Variables> patternsOf(const JsonField& field);

} // namespace shakedown::qa
