// A Job Object that holds a program and all its descendants, and ends them if the supervisor dies.
#pragma once

#include <windows.h>

#include <cstddef>

namespace shakedown {

/// Null on failure, with the reason in GetLastError.
HANDLE createJob();

/// The most memory that one of the job's processes has committed, or `program` has had resident.
std::size_t peakBytesOf(HANDLE job, HANDLE program);

/// Ends the job's processes, and waits until their files are closed. Servers that the user's other
/// builds share are left running.
void endJob(HANDLE job);

} // namespace shakedown
