// Asking shakedown-probe. Private to this folder.
#pragma once

#include "formats/json.h"
#include "process/programs.h"

namespace shakedown {

struct ProbeAnswer {
    Json json; ///< Discarded if there is none.
    Captured probe;

    /// How it ended, for a probe that crashed or hung.
    [[nodiscard]] QString failure() const;
};

/// The probe in `environment`, without arguments.
Command probeCommand(const Variables& environment);

ProbeAnswer askProbe(const Command& command, double timeout, const std::stop_token& stop);

} // namespace shakedown
