// One try at a download: through redirects and sign-in to the file, and as much of it as comes.
#pragma once

#include "model/error.h"
#include "transfer/byte_meter.h"
#include "transfer/download.h"
#include "transfer/partial_file.h"

namespace shakedown {

/// A failure that another try may not meet.
struct Setback {
    Error error;
    bool unreachable = false;
    qint64 reached = 0; ///< The size of the file, if this try added to it.
    int askedPauseMs = 0;
};

/// Returns nothing once the file is whole. Throws what another try would not cure.
std::optional<Setback> attemptDownload(const Download& what, PartialFile& file, ByteMeter& meter,
                                       const std::stop_token& stop);

} // namespace shakedown
