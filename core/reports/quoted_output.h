// What tests and tools wrote, made fit to quote in a report.
#pragma once

#include "model/log_span.h"

namespace shakedown::report {

/// `text` without the characters that XML forbids or UTF-8 cannot hold.
QString printable(const QString& text);

/// The end of `span`, after an ellipsis if it is longer than `mostBytes`. Empty if the log is gone
/// or the run has no `folder`.
QString tailOf(const LogSpan& span, const QString& folder, qint64 mostBytes);

} // namespace shakedown::report
