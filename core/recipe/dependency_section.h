// The `dependencies` of shakedown.json. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "model/dependency.h"

namespace shakedown {

QMap<QString, Dependency> dependenciesOf(const JsonField& field);
Json jsonOf(const Dependency& dependency);

} // namespace shakedown
