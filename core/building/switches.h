// Guesses which of a project's CMake options turn its tests or benchmarks on.
#pragma once

#include "model/command.h"

#include <vector>

namespace shakedown {

/// Whether ON means that the thing is left out, as in DISABLE_TESTS.
bool turnsOff(const QString& name);

/// The value of this option with which the thing is built.
QString valueThatEnables(const QString& name);

/// One change of one option each, likeliest first. Options named in `fixed` are left alone.
std::vector<Variables> testSwitches(const QMap<QString, bool>& options, const Variables& fixed);

/// "A=ON, B=OFF".
QString switchesText(const Variables& switches);

bool isOptimised(const QString& buildType);

} // namespace shakedown
