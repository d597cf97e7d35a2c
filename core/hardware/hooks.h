// Makes programs load the modules of core/hooks, which record whether they use the GPU.
#pragma once

#include "model/command.h"

namespace shakedown {

/// What to lay over `environment` so that programs load the hook of this API. Empty if it has none
/// here. `folder` exists, and may be written to.
Variables hookEnvironment(const QString& api, const Variables& environment, const QString& folder);

} // namespace shakedown
