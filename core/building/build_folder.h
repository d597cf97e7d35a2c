// Decides how much of a build folder may be reused without changing any verdict.
//
// `cmake --fresh` is not enough: generated headers, programs and test lists survive it. So a folder
// is kept only while all that went into configuring it is the same, and only as the build left it.
#pragma once

#include "building/build_settings.h"
#include "building/code_model.h"

namespace shakedown {

enum class Reuse {
    Nothing,       ///< The folder is empty now.
    BuildProducts, ///< They are kept, but CMake's cache is gone and it must run again.
    Everything,
};

/// Removes from the folder what `configure` may not rely on.
Reuse prepareBuildFolder(const BuildSettings& settings, const Command& configure);

/// Records what a successful `configure` depended on.
void recordConfigure(const BuildSettings& settings, const Command& configure,
                     const CodeModel& model);

/// Call before the folder is written to. If recordContent() does not follow, it will be emptied.
void forgetContent(const QString& folder);

/// Records the folder's files as the build left them, so that what tests add can be removed.
void recordContent(const QString& folder);

} // namespace shakedown
