// A branch is judged by its own recipe, so it can pass by asking less of itself.
#pragma once

#include "model/diagnosis.h"
#include "recipe/recipe.h"

namespace shakedown {

/// Names what `base` asks for and `head` no longer does. Empty if there is nothing.
std::optional<Diagnosis> loosenedChecks(const Recipe& base, const Recipe& head);

} // namespace shakedown
