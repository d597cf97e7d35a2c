// The experiments that need no other build: alone, in order, in parallel, and in other time zones
// and locales.
#pragma once

#include "jobs/inquiry.h"

namespace shakedown {

/// Concludes on the lead and returns true, unless the test fails however it is run.
bool explainByReruns(Inquiry& inquiry, Trials& trials, const Lead& lead,
                     const std::stop_token& stop);

} // namespace shakedown
