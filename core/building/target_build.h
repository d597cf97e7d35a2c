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

/// The defines that make CMake use the settings' flags. Writes a script beside the build folder,
/// which reads the one that the user's or the `preset`'s defines name for the same purpose.
Variables flagDefines(const BuildSettings& settings, const Variables& preset);

/// `environment` with the settings' flags where CMake and Meson look for their first ones.
Variables withFlagVariables(Variables environment, const BuildSettings& settings);

/// Throws an Error if a sanitizer does not reach the compiler for one of `targets`. Returns a note
/// if the project's own flags go beyond the CPU level.
std::optional<Diagnosis> checkFlags(const BuildSettings& settings,
                                    const std::vector<BuildTarget>& targets);

/// Throws an Error if the project has put other compilers in place of those that CC and CXX name.
void requireCompilers(const BuildSettings& settings, const std::vector<Compiler>& used);

} // namespace shakedown
