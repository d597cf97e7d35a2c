// The `coverage` of shakedown.json. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "recipe/recipe.h"

namespace shakedown {

RecipeCoverage coverageOf(const JsonField& field);
Json jsonOf(const RecipeCoverage& coverage);

} // namespace shakedown
