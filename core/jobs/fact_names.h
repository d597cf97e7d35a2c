// The names of the facts that one job records and another reads. model/event.h has those that are
// read outside jobs too.
#pragma once

namespace shakedown {

constexpr const char* buildSystemFact = "Build system";
constexpr const char* containerFact = "Container";
constexpr const char* definesFact = "Defines";
/// A CI job as its system shows it.
constexpr const char* jobNameFact = "Job";
constexpr const char* presetFact = "Preset";
constexpr const char* targetFact = "Target";
constexpr const char* toolchainFact = "Toolchain";

} // namespace shakedown
