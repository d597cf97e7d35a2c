// Keeps a spreadsheet from reading text as anything else. Quotes in a CSV file do not.
#pragma once

#include <QString>

namespace shakedown::report {

/// `text`, with an apostrophe wherever a formula, number, date or truth value would begin.
/// `separator` is the one between the table's cells.
QString spreadsheetText(const QString& text, QChar separator);

} // namespace shakedown::report
