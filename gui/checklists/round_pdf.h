// A checklist's round as a PDF, which says what its HTML report says.
#pragma once

#include "reports/round_reports.h"

namespace shakedown {

/// May be called on any thread.
QByteArray roundPdf(const qa::RoundReport& report);

} // namespace shakedown
