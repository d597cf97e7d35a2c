// What a target asks of the compilers: its GPU's architecture, a CPU level, sanitizers.
#pragma once

#include "building/build_settings.h"
#include "building/code_model.h"
#include "model/diagnosis.h"
#include "model/target.h"
#include "model/target_choice.h"

namespace shakedown {

/// Adds them to `settings`, under the user's own values. Throws an Error for a level that `cpu`
/// lacks, or for what Microsoft's compiler cannot do.
void buildForTarget(BuildSettings& settings, const Target& target, const TargetChoice& choice,
                    const Target& cpu, bool microsoftFlags);

/// The defines that make CMake use the settings' flags. Writes a script beside the build folder.
Variables flagDefines(const BuildSettings& settings);

/// `environment` with the settings' flags where Meson looks for them.
Variables withFlagVariables(Variables environment, const BuildSettings& settings);

/// Set if the project's own -march comes after the target's, and so wins.
std::optional<Diagnosis> overriddenCpuLevel(const BuildSettings& settings, const CodeModel& model);

} // namespace shakedown
