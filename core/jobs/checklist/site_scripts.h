// The scripts that keep an installation line to the entry's environment, and run it.
#pragma once

#include "jobs/checklist/site_environment.h"

namespace shakedown::qa {

/// A `pip`, a `conda` and their other names, to come first on the PATH. With no `conda`, those of
/// conda refuse.
void writeInstallerShims(const SiteEnvironment& site, const QString& conda);

/// For a container, whose PATH is known only inside: it activates, and then runs its arguments.
QString writeActivation(const SiteEnvironment& site);

/// Runs `line` by the system's shell, up to its first failure.
Command installationCommand(const SiteEnvironment& site, const QString& line);

} // namespace shakedown::qa
