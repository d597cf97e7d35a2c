// The lines that hooks append to the file SHAKEDOWN_GPU_TRACE: `opened POSITION DEVICE`,
// `work POSITION DEVICE` and `blind 0 WHY`. POSITION is the size of the file SHAKEDOWN_GPU_CLOCK.
// A line that equals the process's previous one is left out. Any thread may call these.
#pragma once

namespace shakedown::hooks {

void recordOpened(const char* device);
void recordWork(const char* device);

/// The hook was loaded but cannot see, so its silence proves nothing. `code` follows unless 0.
void recordBlind(const char* why, unsigned code = 0);

} // namespace shakedown::hooks
