// The entries of a built project, as CTest lists them.
#pragma once

#include "model/entry.h"

#include <stop_token>
#include <vector>

namespace shakedown {

/// `cmake` is the program that configured the project, in the build folder. Each entry's command
/// begins as `start`: that folder, and the run's environment.
std::vector<Entry> listCTestEntries(const Command& cmake, const QString& configuration,
                                    const Command& start, const std::stop_token& stop);

/// Gives a program to each entry that names one without `.exe`, which CTest adds only on Windows.
void findWindowsPrograms(std::vector<Entry>& entries, const QString& buildFolder,
                         const QString& configuration);

/// The project's CTEST_RESOURCE_SPEC_FILE, or empty.
QString declaredResourceFile(const QString& buildFolder);

bool hasPostTestCommands(const QString& buildFolder);

/// The time limit that the project gives entries without one, or 0.
double projectTimeout(const QString& buildFolder);

} // namespace shakedown
