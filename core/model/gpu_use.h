// What the API's own hook saw a test do with the target's device.
#pragma once

#include "model/names.h"

namespace shakedown {

/// In the order of how much each shows.
enum class GpuUse { NotObserved, OpenedOnly, Unknown, WorkSubmitted };

constexpr auto namesOf(GpuUse /*tag*/) {
    return std::array{"not-observed", "opened-only", "unknown", "work-submitted"};
}

/// "work submitted".
inline QString titleOf(GpuUse use) {
    return QString(nameOf(use)).replace('-', ' ');
}

} // namespace shakedown
