// Finding out whether tests use the GPU: by the API's hook, or by hiding the devices.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"
#include "testing/gpu_trace.h"

namespace shakedown {

/// Empty on the CPU. A hook is used only if it sees a kernel of the probe's; otherwise a note says
/// why there is none.
std::optional<GpuWatch> gpuWatchFor(const RevisionBuild& build, const EventSink& report,
                                    const Transcript& log);
std::optional<GpuWatch> gpuWatchFor(const Target& target, const Variables& environment,
                                    const Launcher& launcher, const EventSink& report,
                                    const Transcript& log);

/// The variables that hide every device of the API from a program that has `environment`. Throws an
/// Error if there is no way to.
Variables hidingDevices(Api api, const Variables& environment, const Transcript& log);

/// Marks the entries that passed without so much as opening the device.
void rememberGpuUse(const Run& run, TestHistory& history);

/// Runs the GPU tests with the devices hidden, and compares them with those of `run`. `progress`
/// gets nothing else.
ControlResult runControl(const RevisionBuild& build, const Run& run, const TestHistory& history,
                         const EventSink& progress, const Transcript& log);

} // namespace shakedown
