// Programs that the user goes on with: terminals, debuggers and IDEs. They outlive Shakedown.
#pragma once

#include "model/command.h"

namespace shakedown {

/// Throws an Error if it cannot be started, as does the next.
void startDetached(const Command& command);

/// In a new terminal window. A command with no program opens the user's shell.
void startInTerminal(Command command);

} // namespace shakedown
