// Holds what a GPU error claims against this machine's devices and the program's own files.
#pragma once

#include "diagnose/loader.h"
#include "model/target.h"

namespace shakedown {

/// What probing one API found here.
struct GpuSituation {
    Api api = Api::Cuda;
    std::vector<Target> devices; ///< The one that the test was given comes first.
    QString whyNone;
    QString remedy;
};

/// The API whose error a GPU signature saw. Empty for any other cause.
std::optional<Api> apiBlamedBy(const Cause& cause);

struct GpuProgram {
    Loading loading;     ///< Empty if the program is not at hand.
    QString buildFolder; ///< What lies under it can be built again.
    QString toolkit;     ///< The version of its CUDA compiler, if that is known.
};

/// Adds the facts to the evidence, and narrows the summary, remedy and fixes where they decide.
void confirmGpuCause(Cause& cause, const GpuSituation& here, const GpuProgram& program);

} // namespace shakedown
