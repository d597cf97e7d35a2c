// What a run shows about the use of its GPU. Tests that pass without one are a known false green.
#pragma once

#include "model/run.h"

namespace shakedown {

constexpr const char* gpuNotExercised = "gpu-not-exercised";

/// Set if the hook saw no passing test submit work, or if there was none and a control run found
/// no test that needs the device.
std::optional<Diagnosis> unexercisedGpu(const Run& run);

/// Clauses for the verdict's detail. None on the CPU.
QStringList gpuEvidenceOf(const Run& run);

} // namespace shakedown
