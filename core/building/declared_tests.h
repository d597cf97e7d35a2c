// The tests that a configured project declares, read before any of them is built.
#pragma once

#include "model/command.h"

#include <stop_token>
#include <vector>

namespace shakedown {

struct DeclaredTest {
    QString name;
    QString program;
    QStringList mentions; ///< Its arguments and properties: anything that may name a built file.
    QStringList fixturesRequired;
    QStringList fixturesProvided; ///< Set up or cleaned up.
    QString writesResourceFile;   ///< Which CTest's listing leaves out before version 4.
    /// Stands for cases that are listed by running the program, as gtest_discover_tests does.
    bool discovered = false;
};

/// `cmake` is the command without arguments, in the build folder. Empty if the project's test
/// files need more of CTest than a script can give them.
std::optional<std::vector<DeclaredTest>>
listDeclaredTests(const Command& cmake, const QString& configuration, const std::stop_token& stop);

} // namespace shakedown
