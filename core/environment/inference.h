// What a project needs without its recipe saying so.
#pragma once

#include "environment/project_files.h"
#include "model/build_system.h"
#include "model/requirement.h"

namespace shakedown {

/// From the files of the project's top folder, and from the target's API.
QList<Requirement> inferredRequirements(BuildSystem system, const ProjectFiles& files, Api api);

/// One for each thing. The first to name it says all, but for a minimum version that is higher.
QList<Requirement> joinedRequirements(const QList<Requirement>& declared,
                                      const QList<Requirement>& inferred);

} // namespace shakedown
