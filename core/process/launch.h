// What differs between systems in starting a program and in reading how it ended.
#pragma once

#include "process/process.h"

#include <QProcessEnvironment>

namespace shakedown {

/// What the supervisor is given to run, or why nothing can be.
struct ProgramCall {
    QStringList words; ///< The arguments; on Windows, the program's file and its command line.
    QProcessEnvironment environment;
    QString refusal;
};

/// All the variables that the command's program gets.
QProcessEnvironment environmentOf(const Command& command);

/// `environment` is the whole of the one that `command` asks for.
ProgramCall launchOf(const Command& command, QProcessEnvironment environment);

void prepareSupervisor(QProcess& supervisor);

/// On Windows, a console window of its own for a detached process.
void giveConsole(QProcess& process);

/// For a program that ran. Only on POSIX is `code` ever a signal.
ProcessEnd endOf(int code, bool signalled);

} // namespace shakedown
