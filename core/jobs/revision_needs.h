// All that one revision needs before it can be configured, and the doctor's check of it.
#pragma once

#include "environment/dependency_choice.h"
#include "environment/doctor.h"
#include "environment/python_plan.h"
#include "model/build_system.h"

namespace shakedown {

struct RevisionNeeds {
    Patient patient;
    QList<Requirement> requirements; ///< Declared, inferred, and those of the chosen dependencies.
    QList<ChosenDependency> dependencies;
    std::optional<PythonPlan> python;
};

struct RevisionSettings;
struct RunRequest;
struct TargetSettings;

/// Where Shakedown installs tools.
QString ownToolsFolder();

/// For `settings` as far as they are known before a compiler is chosen. `own` are the target's.
RevisionNeeds needsOf(const RevisionSettings& settings, const TargetSettings& own,
                      const RunRequest& request, const ProjectFiles& files,
                      const std::stop_token& stop);

/// What makes the Python environment: conda, or the Python of a venv. No program if there is none.
FoundTool pythonMakerOf(const PythonPlan& plan, Doctor& doctor, const Variables& environment);

/// Before anything is fetched. What a Python environment that is still to be made may bring is
/// skipped.
std::vector<RequirementCheck> checksBeforehand(const RevisionSettings& settings, Doctor& doctor);

/// In `environment` as it is.
std::vector<RequirementCheck> checksIn(const Variables& environment,
                                       const QList<Requirement>& requirements, Doctor& doctor);

/// Whether the Python environment can be had with no work.
bool hasPython(const RevisionSettings& settings, Doctor& doctor);

} // namespace shakedown
