// Checklists in real repositories, their rounds, and short forms of what those hold.
#pragma once

#include "formats/json.h"
#include "model/round_grid.h"
#include "process/programs.h"
#include "support/scratch.h"

namespace shakedown {

Json shellCheck(const QString& name, const QString& script);
Json manualCheck(const QString& name);
Json namedEntry(const QString& name, Variables fields = {});

/// `files` and a checklist.json named Release, which also has the keys of `more`.
Files withChecklist(const std::vector<Json>& entries, const std::vector<Json>& checks,
                    Files files = {}, const Json& more = Json::object());

QString checklistIn(const Scratch& repository);

/// Starts a round, runs its cells here, and returns its id.
QString runRound(const Scratch& repository, const QString& channel = {});
void rerunOpenCells(const QString& round);

/// The cells by entry: "Passed Failed, Lost Lost".
QString wordsOf(const QString& round);

/// Of every result, one a line.
QString detailsOf(const QString& round);

qa::GridCell cellAt(const QString& round, qsizetype line, qsizetype check = 0);

void signAs(const QString& person, const QString& round);

Captured commandLine(const QStringList& arguments);

/// While it lives, Shakedown has another data folder.
class OtherMachine {
public:
    /// Runs a round there, and returns the path of its bundle.
    QString bundleOf(const Scratch& repository, const QString& channel = {});

private:
    QTemporaryDir m_home;
    ScopedVariable m_variable{"SHAKEDOWN_HOME", m_home.path()};
};

/// Puts a script before a program on the PATH. It finds that one in $REAL, and a folder for its own
/// files in $HERE.
class ProgramShim {
public:
    ProgramShim(const QString& program, const QString& script);

    [[nodiscard]] QString file(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    ScopedVariable m_path{"PATH", m_folder.path() + ":" + qEnvironmentVariable("PATH")};
};

} // namespace shakedown
