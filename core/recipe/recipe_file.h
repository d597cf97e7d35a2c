// Reading and writing shakedown.json. docs/recipe.md describes the format.
#pragma once

#include "recipe/recipe.h"

namespace shakedown {

/// Throws an Error that names `fileName` and the line or key at fault.
Recipe parseRecipe(const QByteArray& bytes, const QString& fileName);

/// As parseRecipe; also throws if the file cannot be read or is over 1 MB.
Recipe readRecipe(const QString& path, const QString& fileName);

QByteArray recipeText(const Recipe& recipe);

} // namespace shakedown
