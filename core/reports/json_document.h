// What every JSON report is made with. Private to this folder.
#pragma once

#include "formats/json.h"

namespace shakedown::report {

template <typename Items, typename Convert>
Json listOf(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

/// With its `format`, as `--json` prints it.
inline QByteArray document(Json content) {
    content["format"] = 1;
    return jsonText(content, 2) + '\n';
}

} // namespace shakedown::report
