// Reading what a recipe's `targets.NAME` chooses. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "model/target_choice.h"

namespace shakedown {

/// Throws an Error if the name or a value is wrong.
TargetChoice targetChoiceOf(const JsonField& target, const QString& name);

} // namespace shakedown
