// Which benchmarks get more pairs, and how many. Private to this folder.
#pragma once

#include "perf/sampler.h"

namespace shakedown {

/// Those that are owed more, or else the likeliest slowdowns that fit in a quarter of the seconds
/// `left`. Empty when there is nothing more to do.
std::vector<Source*> nextBatch(std::vector<Source>& sources, double left);

/// Sets the goal of each undecided trial.
void aimAtNextStep(Source* source);
void aimAtNextLook(Trial& trial);

/// Until every trial has reached its goal.
std::size_t pairsMissing(const Source& source);

} // namespace shakedown
