// The `accuracy` checks of shakedown.json. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "recipe/recipe.h"

namespace shakedown {

std::vector<RecipeAccuracy> accuracyChecksOf(const JsonField& list);
Json jsonOf(const RecipeAccuracy& check);

} // namespace shakedown
