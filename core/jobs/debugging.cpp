#include "jobs/debugging.h"

#include "diagnose/wrapped_program.h"
#include "git/workspace.h"
#include "jobs/fact_names.h"
#include "model/text.h"
#include "process/programs.h"
#include "process/terminal.h"
#include "testing/frameworks.h"

#include <QDir>

namespace shakedown {
namespace {

void requireItsBuild(const DebugSubject& subject) {
    if (checkedOutCommit(subject.workspace) != subject.content ||
        !QFileInfo(subject.command.directory).isDir()) {
        throw Error::blocked({.code = "workspace-moved",
                              .summary = tr("The workspace no longer holds this run's revision."),
                              .remedy = tr("Rerun the test, then debug it from that run.")});
    }
}

/// A debugger that is given `cmake -P` would debug CMake.
Command debuggedProgram(const DebugSubject& subject) {
    requireItsBuild(subject);
    const LauncherKind launcher = subject.command.wrapper.kind;
    if ((launcher != LauncherKind::None && launcher != LauncherKind::ComputeSanitizer) ||
        !subject.command.launcher.isEmpty()) {
        throw Error::blocked(
            {.code = "unsupported-target",
             .summary = tr("This test runs through a launcher, where this machine's debuggers "
                           "cannot follow."),
             .remedy = tr("Copy its command, and put that launcher's own debugger in it.")});
    }
    // The build folders are beside the workspace.
    Command command = programBehind(subject.command, {QFileInfo(subject.workspace).path()}).command;
    if (const QString found = findProgram(command.program, command.environment); !found.isEmpty()) {
        command.program = found;
    }
    return command;
}

} // namespace

DebugSubject debugSubjectOf(const Run& run, const QString& runFolder, const TestId& test) {
    const EntryRecord entry = run.entries.value(test.entry);
    return {.test = test,
            .command =
                commandForTest(entry.framework, entry.command, test, runFolder + "/case.flags"),
            .project = run.request.project,
            .workspace = run.workspace,
            .content = run.head.value_or(Revision()).content(),
            .microsoft = std::ranges::any_of(run.facts, [](const Fact& fact) {
                return fact.value.startsWith("MSVC ") ||
                       (fact.name == toolchainFact && fact.value.contains("clang-cl"));
            })};
}

void startDebugger(const DebugSubject& subject, Debugger debugger, const std::stop_token& stop) {
    const Command test = debuggedProgram(subject);
    const bool studio = debugger == Debugger::VisualStudio;
    const QString program = findDebugger(debugger, test.environment, stop);
    if (program.isEmpty()) {
        throw Error::blocked(
            {.code = "missing-tool",
             .summary =
                 studio ? tr("Visual Studio is not installed. Its Build Tools have no debugger.")
                        : tr("%1 is not installed, or not on the PATH.").arg(nameOf(debugger)),
             .remedy = tr("Install it, or choose another debugger.")});
    }
    const Command command = underDebugger(debugger, program, test);
    if (studio) {
        startDetached(command);
    } else {
        startInTerminal(command);
    }
}

void openTerminal(const DebugSubject& subject) {
    requireItsBuild(subject);
    const Command& test = subject.command;
    startInTerminal(
        {.directory = test.directory, .environment = test.environment, .unset = test.unset});
}

QString exportLaunch(const DebugSubject& subject, Ide ide, const QString& folder) {
    return addToLaunchFile(
        QDir(folder).filePath(launchFileOf(ide)), ide,
        {.name = tr("Shakedown: %1").arg(clipped(subject.test.name, 80)),
         .command = debuggedProgram(subject),
         .workspace = subject.workspace,
         .checkout = QFileInfo(folder) == QFileInfo(subject.project) ? subject.project : QString(),
         .microsoft = subject.microsoft});
}

} // namespace shakedown
