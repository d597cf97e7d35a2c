// The checks of what an entry has installed. Each writes what it saw to the log, and fails if the
// package is not there.
#pragma once

#include "jobs/checklist/entry_site.h"

#include <QDate>

namespace shakedown::qa {

Finding checkVersion(const step::Version& check, const EntrySite& site, const Transcript& log);
Finding checkAge(const step::Age& check, const EntrySite& site, QDate today, const Transcript& log);
Finding checkLibraries(const step::Libraries& check, const EntrySite& site, const Transcript& log);

} // namespace shakedown::qa
