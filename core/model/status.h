// How a test, stage or smoke check ended.
#pragma once

#include "model/names.h"

namespace shakedown {

enum class Status { Passed, Failed, Skipped };

constexpr auto namesOf(Status /*tag*/) {
    return std::array{"passed", "failed", "skipped"};
}

} // namespace shakedown
