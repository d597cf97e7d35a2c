// What can be measured in a project that has no benchmark switched on, going by one of its runs.
#pragma once

#include "jobs/build_contents.h"
#include "recipe/recipe.h"

namespace shakedown {

/// A command in whose output the user may choose a number.
struct NumberSource {
    enum class Kind { Smoke, Test, Program };

    QString name;
    Kind kind = Kind::Test;
    Command command;
    LogSpan output; ///< Has no file if the command must be run to see it.
};

struct TimingCandidate {
    QString name; ///< As `timed_tests` takes it.
    double seconds = 0;
    int cases = 0;
    bool alreadyTimed = false;
};

struct MeasuringOffers {
    BuildContents contents;
    std::vector<NumberSource> sources;  ///< The likeliest to be a benchmark first.
    std::vector<TimingCandidate> tests; ///< Those that passed, slowest first.
    QStringList usedNames;              ///< Of benchmarks, which a new one would replace.
    /// What an addition with a benchmark must hold for the project to be built as before.
    BuildSystem system = BuildSystem::Detect;
    bool trusted = false; ///< Its code may be run without asking.
};

MeasuringOffers offersFor(const Run& run, const QString& folder);

/// The end of a command's output, with lines that end in `\n`.
QString outputAt(const QString& folder, const LogSpan& span);

constexpr int secondsToRunOnce = 60;

/// What the command prints in the build as it is now. Throws an Error unless it exits with 0.
QString runOnce(const QString& project, const Command& command, const std::stop_token& stop);

/// Throws an Error if the request's revision does not configure with `addition`.
void checkAddition(RunRequest request, const Recipe& addition, const std::stop_token& stop);

} // namespace shakedown
