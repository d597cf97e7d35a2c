// QtTest, read from its console: a program with several classes would overwrite a report file.
#include "formats/qt_console.h"
#include "model/platform.h"
#include "testing/frameworks/adapter.h"

namespace shakedown {
namespace {

class QtTest : public Adapter {
public:
    QtTest()
        : Adapter({.marks = {"5QTest5qExecE", "?qExec@QTest@@"},
                   .benchmarkMarks = {"QBenchmarkIterationController"}}) {}

    [[nodiscard]] bool canRead(const Command& command) const override {
        // Qt's own CMake functions ask for a report file and the console, both.
        static const QRegularExpression other(
            "-(?:xml|\\w+xml|csv|teamcity|tap|silent|functions|datatags)");
        return command.arguments.indexOf(other) < 0 &&
               (!command.arguments.contains("-o") || command.arguments.contains("-,txt"));
    }

    [[nodiscard]] Command reporting(Command command, const QString& /*file*/) const override {
        if (onWindows) {
            command.environment.insert("QT_FORCE_STDERR_LOGGING", "1"); // Else to the debugger.
        }
        return command;
    }

    [[nodiscard]] std::unique_ptr<CaseReader>
    reader(const Entry& /*entry*/, const Command& /*command*/, CaseSink sink) const override {
        return qtConsole(std::move(sink));
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& /*scratch*/) const override {
        return command.withArguments({"-datatags"});
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& command,
                                                    const Captured& answer) const override {
        static const QRegularExpression row(
            R"(^([\w:]+) (\w+)(?: (?!__global__)(.*?))?(?: __global__ (.*))?$)");
        const std::optional<QStringList> lines = linesOf(answer);
        if (!lines) {
            return std::nullopt;
        }
        QStringList all;
        QStringList named; // The listing ignores the functions that the command names.
        for (const QString& line : *lines) {
            if (const auto match = row.match(line); match.hasMatch()) {
                QStringList tags{match.captured(4), match.captured(3)};
                tags.removeAll(QString());
                all << match.captured(1) + "::" + match.captured(2) +
                           (tags.isEmpty() ? "" : "(" + tags.join(':') + ")");
                if (command.arguments.contains(match.captured(2))) {
                    named << all.last();
                }
            }
        }
        return named.isEmpty() ? all : named;
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& /*scratch*/) const override {
        static const QRegularExpression parts(R"(^[\w:]+::(\w+)(?:\((.*)\))?$)");
        for (const QString& name : cases) {
            const auto match = parts.match(name);
            if (!isQtTestHook(name)) {
                command.arguments.removeAll(match.captured(1));
                command.arguments << match.captured(1) +
                                         (match.hasCaptured(2) ? ":" + match.captured(2) : "");
            }
        }
        return command;
    }
};

} // namespace

const Adapter& qtTestAdapter() {
    static const QtTest adapter;
    return adapter;
}

} // namespace shakedown
