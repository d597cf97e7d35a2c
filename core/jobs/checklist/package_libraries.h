// Whether the binaries of an installed package suit its system, its Python and its wheel's tags.
#pragma once

#include "checklist/distributions.h"
#include "jobs/checklist/site_environment.h"

namespace shakedown::qa {

Finding judgeBinaries(const Distribution& package, const QList<Distribution>& dependencies,
                      const SiteEnvironment& site, const Transcript& log);

} // namespace shakedown::qa
