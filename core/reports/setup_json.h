// The keys of JSON for requirements and dependencies. Private to this folder.
#pragma once

#include "formats/json.h"
#include "model/dependency.h"

namespace shakedown::report {

Json requirementJson(const RequirementCheck& check);
Json dependencyJson(const DependencyUse& use);

} // namespace shakedown::report
