// What a run's build could be made to measure. It is kept beside the log of the Tests stage, so
// that the window can make its offers without configuring anything.
#pragma once

#include "model/build_option.h"
#include "model/entry.h"
#include "model/run.h"
#include "process/transcript.h"

namespace shakedown {

class RevisionBuild;

struct BuildContents {
    QString source; ///< The values of `${source}`, `${build}` and `${python}`.
    QString build;
    QString python;
    Variables environment; ///< What every command of a recipe gets.
    bool hasLauncher = false;
    Variables programs; ///< Each built program, and its path in a build of any type or system.
    QMap<QString, QStringList> smoke; ///< The recipe's commands whose output is their own.
    QStringList bound;                ///< Entries whose command does not pass by itself.
    QStringList unproven;   ///< Entries that pass by their output, whatever their exit code.
    QStringList benchmarks; ///< The names that the recipe has used.
    QStringList timedTests;
    std::vector<BuildOption> switches;

    /// The words of a recipe's command that does the same on any revision.
    [[nodiscard]] QStringList recipeWordsOf(const Command& command) const;
};

/// `environment` is the recipe commands', and `fixed` are defines that no setting can change.
void recordContents(const RevisionBuild& build, const std::vector<Entry>& entries,
                    const Variables& environment, const Variables& fixed, const Transcript& log);

/// Empty if the run, whose folder this is, did not reach its tests.
std::optional<BuildContents> contentsOf(const Run& run, const QString& folder);

/// Takes a leading `env --chdir=FOLDER --unset=NAME NAME=value` off `words`, and does to `command`
/// what it says. So it also works on Windows and under a launcher.
void applyEnvWords(QStringList& words, Command& command);

/// Whether a test of this framework prints in the Tests stage what its bare command prints.
bool printsAsDeclared(Framework framework);

} // namespace shakedown
