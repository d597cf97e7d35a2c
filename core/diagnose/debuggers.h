// Runs a test's own command under a debugger.
#pragma once

#include "model/cause.h"
#include "process/transcript.h"

namespace shakedown {

enum class Debugger { Gdb, Lldb, VisualStudio };

constexpr auto namesOf(Debugger /*tag*/) {
    return std::array{"gdb", "lldb", "visual-studio"};
}

/// Its program, on the test's PATH. Empty if it is not installed.
QString findDebugger(Debugger debugger, const Variables& environment, const std::stop_token& stop);

/// Loads `test` into the debugger at `program`, ready to be run.
Command underDebugger(Debugger debugger, const QString& program, const Command& test);

/// Runs `test` once more, under gdb or else lldb. Empty if neither is installed; a stack with no
/// frames if it did not crash this time.
std::optional<Stack> backtraceOf(const Command& test, double timeout, const Transcript& log);

} // namespace shakedown
