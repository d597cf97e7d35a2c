// Finds the message, source line and compared values in what a failing test printed.
#pragma once

#include "model/test_result.h"

#include <QStringList>

namespace shakedown {

/// Reads GoogleTest's failures, `assert`, and the common `file:line: text` form. The message is
/// empty if nothing in the output looks like a failure.
Failure findFailure(const QStringList& lines);

bool opensGoogleTestFailure(const QString& line);

/// A failure with this message and place, and with the values that the message compares.
Failure failureFrom(const QString& message, const QString& file, int line);

/// Whether `text` is what Linux or Wine says of a program that they cannot load.
bool tellsOfFailedLoad(const QString& text);

/// Whether `text` tells of a GPU fault after which every call in that process fails.
bool tellsOfLostGpu(const QString& text);

} // namespace shakedown
