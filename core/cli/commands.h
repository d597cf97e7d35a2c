// The commands of shakedown-cli: arguments in, a job or a query, a report out.
#pragma once

#include "cli/arguments.h"
#include "model/round_grid.h"
#include "model/run.h"

#include <vector>

namespace shakedown::cli {

enum class Exit { Good = 0, Failed = 1, BadInput = 2, Blocked = 3, Interrupted = 130 };

Exit exitFor(ErrorKind kind);
Exit exitFor(Verdict verdict, ErrorKind kind);

struct Answer {
    QByteArray output;
    Exit exit = Exit::Good;
};

struct Subcommand {
    QString name;
    QStringList operands;
    QString purpose;
    QList<QCommandLineOption> options;
    Answer (*run)(const Arguments&, const std::stop_token&) = nullptr;
};

std::vector<Subcommand> subcommands();
std::vector<Subcommand> causeCommands();
std::vector<Subcommand> checklistCommands();
std::vector<Subcommand> ciCommands();
std::vector<Subcommand> historyCommands();
std::vector<Subcommand> setupCommands();
Subcommand importCommand();
Subcommand exportCommand();

/// These three write to standard error.
void tell(const QString& line);
void showProgress(const Event& event);
void showActivity(const Progress& now);

/// As text or JSON, whichever the arguments ask for.
QByteArray reportOf(const Run& run, const Arguments& arguments);
QByteArray reportOf(const qa::Standing& standing, const Arguments& arguments);

} // namespace shakedown::cli
