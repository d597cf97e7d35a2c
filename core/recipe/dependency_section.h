// The `dependencies` of shakedown.json. Private to this folder.
#pragma once

#include "model/dependency.h"
#include "recipe/json_field.h"

namespace shakedown {

QMap<QString, Dependency> dependenciesOf(const JsonField& field);
Json jsonOf(const Dependency& dependency);

} // namespace shakedown
