// One container for all of an entry's commands. It sees the entry's folders at the same paths.
#pragma once

#include "jobs/checklist/site_environment.h"

namespace shakedown::qa {

/// Starts the entry's image and aims `site` at it, or else notes in `site` why it does not. Throws
/// an Error if an engine works and the image does not.
void enterContainer(SiteEnvironment& site, const SiteOrder& order, const Transcript& log);

/// The paths of those that the container has. Each is a name on its PATH, or a glob of paths.
QStringList programsInContainer(const SiteEnvironment& site, const QStringList& programs,
                                const std::stop_token& stop);

} // namespace shakedown::qa
