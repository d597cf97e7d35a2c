// What a test program's framework can do: list its cases, and run one of them.
#pragma once

#include "model/entry.h"

#include <stop_token>
#include <vector>

namespace shakedown {

class Adapter;

/// Null for a program that is one test.
const Adapter* adapterOf(Framework framework);

/// Also null where the entry's verdict is inverted, or comes from output that reporting would
/// alter.
const Adapter* adapterOpening(const Entry& entry);

struct CaseListing {
    QStringList cases; ///< Empty if the entry has no way to list them.
    QString failure;   ///< Set if it has one, which failed.
    QByteArray output;
};

/// The cases that the entry's command would run. `scratch` is a file in the run's folder.
CaseListing listCases(const Entry& entry, const QString& scratch, const std::stop_token& stop);

/// Whether it reports cases, but has no way to list or choose them.
bool runsOnlyWhole(Framework framework);

/// Whether the command names exactly one case, as those of discovered entries do.
bool runsOneCase(Framework framework, const Command& command);

/// The narrowest name by which an exclusion reaches `test`.
QString excludableName(Framework framework, const TestId& test);

/// Empty if the framework cannot run one case alone.
std::optional<Command> commandForCase(Framework framework, const Command& command,
                                      const QString& name, const QString& scratch);

/// The entry's `command`, narrowed to the test's own case if it has others and can be.
Command commandForTest(Framework framework, const Command& command, const TestId& test,
                       const QString& scratch);

/// The entry's command, with what makes its framework shuffle its cases, if anything does.
Command shuffledCommand(const Entry& entry, int seed);

/// For the output of a program whose cases were not read, such as a script around a test program.
bool anyFrameworkSaysNothingPassed(const QString& output);

} // namespace shakedown
