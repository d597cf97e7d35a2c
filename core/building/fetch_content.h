// What a CMake project downloads while it configures: kept once for all workspaces, and done
// without where the project has a switch for that.
#pragma once

#include "building/build_settings.h"

namespace shakedown {

bool usesFetchContent(const BuildSettings& settings);

/// The defines that make it use `settings.fetchCache`. None if a define or the `preset` has taken
/// CMake's one place for that.
Variables fetchCacheDefines(const BuildSettings& settings, const Variables& preset);

/// Defines that would have the project use the system's `package`, the likeliest first. They come
/// from the cache file that a failed configure leaves.
QList<Variables> systemCopySwitches(const QString& buildFolder, const QString& package);

} // namespace shakedown
