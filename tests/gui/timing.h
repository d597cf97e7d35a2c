// For the benchmarks of the window.
#pragma once

#include "gui/driver.h"

namespace shakedown {

/// Prints the time from the action until `isDone` and the window has been painted, and the longest
/// time for which the window did not answer.
void printTime(const char* what, Driver& user, const std::function<void()>& action,
               const std::function<bool()>& isDone);

} // namespace shakedown
