#include "jobs/accuracy_command.h"

#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"

namespace shakedown {

ProcessEnd runPrintingTo(const QString& path, const Command& command, double timeout,
                         const Transcript& log) {
    writeFile(path, {});
    log.write("$ " + shellLine(command));
    ProcessEnd end = Process(command, {path, log.path()}).wait(log.stop(), timeout);
    constexpr qint64 shown = 16 << 10;
    if (const QString text = tailOf(path, 0, shown); !text.contains(QChar::Null)) {
        log.write(QFileInfo(path).size() > shown ? "…" + text : text);
    }
    if (!end.succeeded()) {
        log.write(describe(end));
    }
    return end;
}

NumberFiles numbersFrom(const RecipeAccuracy& check, const CheckSide& side, const QString& scratch,
                        const Transcript& log) {
    const QString& folder = side.build.settings().checkout;
    const bool prints = check.output.isEmpty();
    const QString subject =
        side.title.isEmpty() ? tr("The command") : tr("On %1, the command").arg(side.title);
    const QString printed = scratch + (side.title.isEmpty() ? "/printed" : "/printed-reference");
    Command command = side.build.commandFrom(check.command);
    command.environment = overlaidEnvironment(command.environment, side.environment);
    const double timeout = check.timeout > 0 ? check.timeout : side.build.defaultTimeout();

    const NumberFiles before = prints ? NumberFiles() : filesMatching(check.output, folder);
    const ProcessEnd end =
        prints ? runPrintingTo(printed, command, timeout, log) : log.run(command, {}, timeout).end;
    if (!end.succeeded()) {
        throw CheckFailure{AccuracyFault::Command, tr("%1 failed: %2").arg(subject, describe(end))};
    }
    NumberFiles files = filesMatching(prints ? printed : check.output, folder);
    // An older file is left where it is, since the pattern may also match inputs or the user's own.
    files.removeIf(
        [&before](NumberFiles::iterator file) { return before.value(file.key()) == file.value(); });
    if (files.isEmpty()) {
        throw CheckFailure{
            side.title.isEmpty() ? AccuracyFault::Missing : AccuracyFault::NoReference,
            (before.isEmpty() ? tr("%1 did not write %2.")
                              : tr("%1 did not write %2. What is there is from before it ran."))
                .arg(subject, relativeIfInside(folder, check.output))};
    }
    if (files.size() > mostModels) {
        throw CheckFailure{AccuracyFault::Unreadable,
                           tr("%1 wrote over %2 files.").arg(subject, QString::number(mostModels))};
    }
    for (NumberFile& file : files) {
        file.title = prints ? tr("The output") : file.title;
        file.title += side.title.isEmpty() ? QString() : tr(" on %1").arg(side.title);
    }
    return files;
}

} // namespace shakedown
