#include "process/terminal.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/launch.h"
#include "process/programs.h"

#include <QProcess>

namespace shakedown {
namespace {

void detach(const Command& command, bool ownConsole) {
    QProcess process;
    process.setProgram(command.program);
    process.setArguments(command.arguments);
    process.setWorkingDirectory(command.directory);
    process.setProcessEnvironment(environmentOf(command));
    if (ownConsole) {
        giveConsole(process);
    }
    if (!process.startDetached()) {
        throw Error::blocked({.code = "not-started",
                              .summary = tr("%1 could not be started.").arg(command.program),
                              .evidence = {process.errorString()}});
    }
}

/// With the option after which the rest of its arguments are the command.
Command findTerminal() {
    const QList<QStringList> terminals{{qEnvironmentVariable("TERMINAL"), "-e"},
                                       {"x-terminal-emulator", "-e"},
                                       {"gnome-terminal", "--"},
                                       {"konsole", "-e"},
                                       {"xfce4-terminal", "-x"},
                                       {"alacritty", "-e"},
                                       {"kitty", "--"},
                                       {"foot", "--"},
                                       {"xterm", "-e"}};
    for (const QStringList& terminal : terminals) {
        if (const QString program = findProgram(terminal.first()); !program.isEmpty()) {
            const auto known = std::ranges::find(
                terminals.begin() + 1, terminals.end(), QFileInfo(program).fileName(),
                [](const QStringList& one) { return one.first(); });
            return {program, {known == terminals.end() ? terminal.last() : known->last()}};
        }
    }
    throw Error::blocked({.code = "missing-tool",
                          .summary = tr("No terminal program was found."),
                          .remedy = tr("Install one, or name yours in the variable TERMINAL.")});
}

} // namespace

void startDetached(const Command& command) {
    detach(command, false);
}

void startInTerminal(Command command) {
    if (command.program.isEmpty()) {
        command.program = onWindows ? qEnvironmentVariable("ComSpec", "cmd.exe")
                                    : qEnvironmentVariable("SHELL", "/bin/sh");
    }
    // Some terminals hand the window to a server, which has neither this folder nor these
    // variables.
    onWindows ? detach(command, true)
              : detach(findTerminal().withArguments({"/bin/sh", "-c", shellLine(command)}), false);
}

} // namespace shakedown
