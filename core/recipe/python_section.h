// The `python` of shakedown.json. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "model/python_setup.h"

namespace shakedown {

std::optional<PythonSetup> pythonOf(const JsonField& field);
Json jsonOf(const PythonSetup& python);

} // namespace shakedown
