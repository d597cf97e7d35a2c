// The `requires` of shakedown.json, and the `when` that other sections share. Private to this
// folder.
#pragma once

#include "formats/json_field.h"
#include "model/requirement.h"

namespace shakedown {

/// The `when` of `owner`.
Condition conditionOf(const JsonField& owner);
void putCondition(Json& owner, const Condition& when);

QList<Requirement> requirementsOf(const JsonField& list);
Json jsonOf(const Requirement& need);

} // namespace shakedown
