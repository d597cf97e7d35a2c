// The commits of pull requests from forks that the user has agreed, in the window, to run.
#pragma once

#include "model/revision.h"

namespace shakedown {

/// Whether `revision`, merged or not, holds code from a fork that the user has not agreed to.
bool needsTrust(const Revision& revision);

/// Holds for this commit of the pull request only.
void trustFork(const Revision& revision);

} // namespace shakedown
