// Explains a log or a program that the user brings. Neither is run, and nothing is stored.
#pragma once

#include "model/explanation.h"
#include "recipe/recipe.h"

#include <stop_token>

namespace shakedown {

/// Both throw an Error if the file cannot be read, or is not of that kind.
Explanation explainLog(const QString& path, const Recipe& recipe, const Variables& environment,
                       const std::stop_token& stop);

/// As if it were started in `folder`, with `environment` laid over Shakedown's own.
Explanation explainBinary(const QString& path, const QString& folder, const Variables& environment,
                          const std::stop_token& stop);

} // namespace shakedown
