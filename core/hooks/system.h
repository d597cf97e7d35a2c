// What a hook needs of the operating system. Nothing here takes a lock, keeps a file open or
// changes the thread's last error. The trace and the clock are named once, when the hook is loaded.
#pragma once

#include <cstdint>
#include <string_view>

namespace shakedown::hooks {

/// Whether SHAKEDOWN_GPU_TRACE names a file.
bool tracing();

/// The size of the file that SHAKEDOWN_GPU_CLOCK names, or 0 if there is none.
std::uint64_t clockPosition();

/// In one piece, whoever else appends.
bool appendToTrace(std::string_view line);

/// Loads, for good, the library that SHAKEDOWN_CUPTI names. Null if that fails.
void* loadCupti();

void* symbolOf(void* library, const char* name);

} // namespace shakedown::hooks
