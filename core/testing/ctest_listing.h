// The entries of a built project, as CTest lists them.
#pragma once

#include "testing/entry.h"

#include <stop_token>
#include <vector>

namespace shakedown {

/// `cmake` is the program that configured the project, in the build folder. Each entry starts from
/// `environment`.
std::vector<Entry> listCTestEntries(const Command& cmake, const QString& configuration,
                                    const Variables& environment, const std::stop_token& stop);

bool hasPostTestCommands(const QString& buildFolder);

/// The time limit that the project gives entries without one, or 0.
double projectTimeout(const QString& buildFolder);

} // namespace shakedown
