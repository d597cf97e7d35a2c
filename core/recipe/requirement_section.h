// The `requires` of shakedown.json, and the `when` that other sections share. Private to this
// folder.
#pragma once

#include "model/requirement.h"
#include "recipe/json_field.h"

namespace shakedown {

/// The `when` of `owner`.
Condition conditionOf(const JsonField& owner);
void putCondition(Json& owner, const Condition& when);

QList<Requirement> requirementsOf(const JsonField& list);
Json jsonOf(const Requirement& need);

} // namespace shakedown
