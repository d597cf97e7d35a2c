// A run as one table for a spreadsheet: a row for the verdict and for each result.
#pragma once

#include "model/run.h"

#include <QLocale>

namespace shakedown {

/// Where `locale` writes a decimal comma, so does the table, and semicolons separate its cells.
QByteArray csvReport(const Run& run, const QLocale& locale);

} // namespace shakedown
