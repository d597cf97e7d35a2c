#include "building/tool_output.h"

#include "formats/compiler_messages.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qsizetype mostMessagesOfOneSeverity = 1000;

std::optional<Progress> progressIn(const QString& line) {
    static const QRegularExpression step(R"(^(?:\[(\d+)/(\d+)\]|\[ *(\d+)%\]|--) (.*))");
    const auto match = step.match(line);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    if (match.hasCaptured(3)) {
        return Progress{match.captured(3).toInt(), 100, match.captured(4)};
    }
    return Progress{match.captured(1).toInt(), match.captured(2).toInt(), match.captured(4)};
}

/// CMake prints paths from the source folder, and compilers from the build folder.
QString locate(const QString& file, const BuildSettings& settings) {
    for (const QString& folder : {settings.source, settings.folder}) {
        if (!file.isEmpty() && QDir(folder).exists(file)) {
            return relativeIfInside(settings.checkout, QDir(folder).filePath(file));
        }
    }
    return QDir::fromNativeSeparators(file);
}

QString lineOf(const BuildMessage& message) {
    if (message.file.isEmpty()) {
        return message.text;
    }
    return QString("%1:%2: %3").arg(message.file, QString::number(message.line), message.text);
}

bool mentions(const ToolRun& run, const char* pattern) {
    return QRegularExpression(pattern).match(run.evidence.join('\n')).hasMatch();
}

QString whereToGetACompiler() {
    return onWindows ? tr("Install Visual Studio or its Build Tools with “Desktop development with "
                          "C++”, or MSYS2 with its GCC. Shakedown finds either by itself.")
                     : tr("Install one (on Debian or Ubuntu: build-essential), or set CC and CXX "
                          "to yours in the environment options.");
}

} // namespace

Variables readableOutput() {
    Variables variables{{"LANGUAGE", "C"}, {"NINJA_STATUS", "[%f/%t] "}};
    if (onWindows) {
        // MSBuild's idle nodes would be lent to the user's own builds, and then ended with ours.
        variables.insert({{"VSLANG", "1033"}, {"MSBUILDDISABLENODEREUSE", "1"}});
    }
    return variables;
}

ToolRun runTool(const Command& command, const BuildSettings& settings, const Transcript& log,
                const EventSink& live) {
    ToolRun run;
    QMap<Severity, QSet<QString>> seen; // A header's warning comes again with each includer.
    CompilerMessageReader reader([&](BuildMessage message) {
        message.file = locate(message.file, settings);
        message.output.file = log.name();
        QSet<QString>& known = seen[message.severity];
        if (known.size() < mostMessagesOfOneSeverity && !known.contains(lineOf(message))) {
            known << lineOf(message);
            live(run.messages.emplace_back(std::move(message)));
        }
    });
    const Transcript::Ran ran = log.run(command, [&](const LogLine& line) {
        reader.read(line);
        if (const auto progress = progressIn(line.text)) {
            live(StageProgressed{*progress});
        }
    });
    reader.finish();
    run.succeeded = ran.end.succeeded();
    for (const BuildMessage& message : run.messages) {
        if (message.severity == Severity::Error && run.evidence.size() < 5) {
            run.evidence << lineOf(message);
        }
    }
    if (run.evidence.isEmpty()) {
        run.evidence = log.evidence(ran);
        if (ran.end.how != ProcessEnd::How::Exited) {
            run.evidence.prepend(describe(ran.end));
        }
    }
    return run;
}

Diagnosis explainFailedConfigure(const ToolRun& run) {
    if (mentions(run, "unable to find a build program|CMAKE_MAKE_PROGRAM is not set")) {
        return {"missing-tool", tr("No build tool was found."), run.evidence,
                tr("Install Ninja or make, and a compiler if there is none.")};
    }
    if (mentions(run, R"(No CMAKE_\w+_COMPILER could be found|Could not find (the )?compiler|)"
                      R"(CMAKE_\w+_COMPILER(:| not set)|Failed to find nvcc)")) {
        return {"missing-compiler", tr("No compiler was found for this project."), run.evidence,
                whereToGetACompiler()};
    }
    return {"configure-failed", tr("CMake could not configure the project."), run.evidence,
            tr("Fix the first error, or change the defines, then run again.")};
}

Diagnosis explainFailedBuild(const ToolRun& run) {
    return {"build-failed", tr("The build failed, so no test ran."), run.evidence,
            tr("Fix the first error, then run again.")};
}

} // namespace shakedown
