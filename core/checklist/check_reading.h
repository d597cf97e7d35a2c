// One check of a checklist, in JSON.
#pragma once

#include "formats/json_field.h"
#include "model/checklist.h"

namespace shakedown::qa {

/// `before` is the checklist with the checks that come before it. Throws an Error.
Check checkFrom(const JsonField& item, const Checklist& before);

/// Whether it looks at what an install check before it installed.
bool readsPackage(const Check& check);

/// What `once` is where a file does not say.
bool isOnceByDefault(const Check& check);

} // namespace shakedown::qa
