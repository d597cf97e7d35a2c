// pytest, read from the events that resources/python/shakedown_pytest.py writes.
#include "formats/failure_text.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "testing/frameworks/adapter.h"

#include <QDir>
#include <mutex>

namespace shakedown {
namespace {

/// `beside` is a file in the run's folder, where the plugin is put.
Command withPlugin(Command command, const QString& beside) {
    static std::mutex writing;
    if (command.arguments.contains("shakedown_pytest")) {
        return command;
    }
    const QString folder = QFileInfo(beside).path() + "/pytest";
    const std::scoped_lock lock(writing);
    if (!QFile::exists(folder + "/shakedown_pytest.py")) {
        writeFile(folder + "/shakedown_pytest.py", readFile(":/python/shakedown_pytest.py"));
    }
    QString path = variableOf(command.environment, "PYTHONPATH");
    path += (path.isEmpty() ? QString() : QDir::listSeparator()) + folder;
    command.environment = overlaidEnvironment(command.environment, {{"PYTHONPATH", path}});
    return command.withArguments({"-p", "shakedown_pytest"});
}

class PytestEvents : public CaseReader {
public:
    using CaseReader::CaseReader;

    void read(const LogLine& line) override {
        m_pending += line.text;
        if (line.end - line.begin >= LogLine::longest && !line.text.endsWith("\"}")) {
            return;
        }
        const Json event = parseJson(std::exchange(m_pending, {}).toUtf8());
        const QString kind = textOf(event, "event");
        const QString name = textOf(event, "name");
        if (kind == "session" || kind == "end") {
            m_state = kind == "end" && !m_running ? ReportState::Complete : ReportState::CutOff;
        } else if (kind == "start") {
            m_running = {.id = {.name = name}};
        } else if (kind == "unreached") {
            deliver({.id = {.name = name},
                     .status = Status::Skipped,
                     .reason = Reason::NotStarted,
                     .failure = {.message = tr("pytest stopped before it reached this case")}});
        } else if (kind == "result") {
            m_running.reset();
            const Status status = member(event, "status").get<Status>();
            const Reason reason = status == Status::Failed ? Reason::Assertion : Reason::Requested;
            deliver({.id = {.name = name},
                     .status = status,
                     .reason = status == Status::Passed ? Reason::None : reason,
                     .seconds = event.value("seconds", 0.0),
                     .failure = failureFrom(textOf(event, "message"), textOf(event, "file"),
                                            event.value("line", 0))},
                    textOf(event, "printed"));
        }
    }

    [[nodiscard]] ReportState state() const override { return m_state; }
    [[nodiscard]] std::optional<TestResult> unfinishedCase() const override { return m_running; }

private:
    QString m_pending;
    ReportState m_state = ReportState::Absent;
    std::optional<TestResult> m_running;
};

class Pytest : public Adapter {
public:
    Pytest() : Adapter({.reportsToFile = true, .flushesEachCase = true}) {}

    [[nodiscard]] bool isNamedBy(const Command& command) const override {
        static const QRegularExpression runner(R"(^py\.?test(?:-3[\d.]*)?$)");
        const qsizetype module = command.arguments.indexOf("-m");
        const QString name = programName(command.program);
        return runner.match(name).hasMatch() || (name.startsWith("py") && module >= 0 &&
                                                 command.arguments.value(module + 1) == "pytest");
    }

    [[nodiscard]] bool canRead(const Command& command) const override {
        // Python would ignore the path to the plugin.
        return !command.arguments.contains("-I") && !command.arguments.contains("-E");
    }

    [[nodiscard]] Command reporting(Command command, const QString& file) const override {
        return withPlugin(std::move(command), file).withArguments({"--shakedown-report=" + file});
    }

    [[nodiscard]] std::unique_ptr<CaseReader>
    reader(const Entry& /*entry*/, const Command& /*command*/, CaseSink sink) const override {
        return std::make_unique<PytestEvents>(std::move(sink));
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& scratch) const override {
        return withPlugin(std::move(command), scratch)
            .withArguments({"--collect-only", "--shakedown-list"});
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& /*command*/,
                                                    const Captured& answer) const override {
        static const QRegularExpression mark("^shakedown-case: ");
        constexpr int nothingCollected = 5;
        if (answer.end.code == nothingCollected) {
            return QStringList();
        }
        const std::optional<QStringList> lines = linesOf(answer);
        return lines ? std::optional(lines->filter(mark).replaceInStrings(mark, {})) : std::nullopt;
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& scratch) const override {
        command = withPlugin(std::move(command), scratch);
        for (const QString& name : cases) {
            command.arguments << "--shakedown-case=" + name;
        }
        return command;
    }

    [[nodiscard]] Command shuffled(Command command, int seed) const override {
        return command.withArguments({QString("--shakedown-seed=%1").arg(seed)});
    }
};

} // namespace

const Adapter& pytestAdapter() {
    static const Pytest adapter;
    return adapter;
}

} // namespace shakedown
