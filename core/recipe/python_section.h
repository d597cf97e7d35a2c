// The `python` of shakedown.json. Private to this folder.
#pragma once

#include "model/python_setup.h"
#include "recipe/json_field.h"

namespace shakedown {

std::optional<PythonSetup> pythonOf(const JsonField& field);
Json jsonOf(const PythonSetup& python);

} // namespace shakedown
