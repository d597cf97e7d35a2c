// The keys of a run's JSON that hold its measurements: benchmarks, accuracy and coverage.
#pragma once

#include "formats/json.h"
#include "model/run.h"

namespace shakedown::report {

template <typename Items, typename Convert>
Json listOf(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

Json measuresJson(const Run& run);

} // namespace shakedown::report
