#include "diagnose/debuggers.h"

#include "diagnose/stacks.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/programs.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

QString findVisualStudio(const Variables& environment, const std::stop_token& stop) {
    const QString vswhere = findProgram(variableOf(environment, "ProgramFiles(x86)") +
                                        "/Microsoft Visual Studio/Installer/vswhere");
    if (vswhere.isEmpty()) {
        return {};
    }
    const QStringList query{"-latest", "-prerelease", "-utf8", "-property", "productPath"};
    return findProgram(QString(capture({vswhere, query}, stop, 60).output).trimmed());
}

/// `own` are the debugger's arguments.
Command debugging(Debugger debugger, const QString& program, const Command& test, QStringList own) {
    Command command{.program = program,
                    .directory = test.directory,
                    .environment = test.environment,
                    .unset = test.unset};
    if (debugger == Debugger::Gdb && !onWindows) {
        // The test's library path or PYTHONHOME could break gdb itself, so only the test gets them.
        const Command wrapper{.program = "env",
                              .arguments = {"SHELL=" + variableOf(test.environment, "SHELL")},
                              .environment = test.environment,
                              .unset = test.unset};
        own = QStringList{"-iex", "set exec-wrapper " + shellLine(wrapper),
                          "-iex", "unset environment LINES",
                          "-iex", "unset environment COLUMNS"} +
              own;
        command.environment = {{"SHELL", "/bin/sh"}};
        command.unset.clear();
    }
    constexpr std::array beforeProgram{"--args", "--", "/debugexe"};
    command.arguments = own << beforeProgram.at(static_cast<std::size_t>(debugger))
                            << QDir::toNativeSeparators(test.program) << test.arguments;
    return command;
}

} // namespace

QString findDebugger(Debugger debugger, const Variables& environment, const std::stop_token& stop) {
    return debugger == Debugger::VisualStudio ? findVisualStudio(environment, stop)
                                              : findProgram(nameOf(debugger), environment);
}

Command underDebugger(Debugger debugger, const QString& program, const Command& test) {
    return debugging(debugger, program, test,
                     debugger == Debugger::Gdb ? QStringList("-q") : QStringList());
}

std::optional<Stack> backtraceOf(const Command& test, double timeout, const Transcript& log) {
    const QString marker = "-- backtrace --";
    const QMap<Debugger, QStringList> scripts{
        {Debugger::Gdb,
         {"-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex",
          "set disable-randomization off", "-iex", "set print frame-arguments none", "-iex",
          "set print entry-values no", "-ex", "handle SIGPIPE SIGUSR1 SIGUSR2 nostop pass", "-ex",
          "run", "-ex", "echo \\n" + marker + "\\n", "-ex", "backtrace 64"}},
        {Debugger::Lldb,
         {"--no-lldbinit", "--batch", "-O", "settings set target.disable-aslr false", "-O",
          R"(settings set frame-format "frame #${frame.index}: ${frame.pc}{ ${module.file.basename}{\`${function.name}}}{ at ${line.file.fullpath}:${line.number}}\n")",
          "-o", "run", "-k", "thread backtrace --count 64", "-k", "kill", "-k", "quit"}}};
    for (const auto& [debugger, script] : scripts.asKeyValueRange()) {
        const QString program = findDebugger(debugger, test.environment, log.stop());
        if (program.isEmpty()) {
            continue;
        }
        QStringList lines;
        bool reached = false;
        std::ignore = log.run(
            debugging(debugger, program, test, script),
            [&](const LogLine& line) {
                if (line.text == marker || line.text.startsWith("(lldb) thread backtrace")) {
                    reached = true;
                } else if (reached) {
                    lines << line.text;
                }
            },
            timeout);
        return Stack{tr("Backtrace from %1, which ran it once more").arg(nameOf(debugger)),
                     stacksIn(lines).value(0).frames};
    }
    return std::nullopt;
}

} // namespace shakedown
