// Makes steps of the lines that a CI system feeds to one shell. A line is a step of its own, so
// that it can be skipped alone, unless a later one needs what only that shell knows.
#pragma once

#include "ci/systems/listed_steps.h"

namespace shakedown::ci_systems {

/// How a line fails.
enum class LineShell {
    Bash,       ///< By its last command.
    StrictBash, ///< As under `set -eo pipefail`.
    Cmd,
    PowerShell, ///< By an exception, or by the last program that it ran.
    Pwsh,
};

struct ShellLine {
    Yaml place;
    QString phase;
    QString text;
    LineShell shell = LineShell::Bash;
    When when = When::Success;
    bool mayFail = false;
};

/// The command line of a step, for a script that checks exit codes itself.
QString commandLineOf(LineShell shell);
/// To end a PowerShell script as the last program that it ran did.
QString exitAsLastProgram();

/// The commands of a phase, without blank ones. Throws at one that YAML took for a map.
std::vector<Yaml> commandsOf(const Yaml& phase);

/// Appends them to `list`, whose variables they start with. `source` has the files that they
/// source.
void addShellSteps(StepList& list, const std::vector<ShellLine>& lines, const CiSource& source);

} // namespace shakedown::ci_systems
