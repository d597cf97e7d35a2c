// `bazel test`, read from its build events and from the JUnit file of each test target.
#include "formats/failure_text.h"
#include "formats/json.h"
#include "formats/junit_cases.h"
#include "model/text.h"
#include "process/line_reader.h"
#include "testing/frameworks/adapter.h"

#include <QFile>
#include <QUrl>

namespace shakedown {
namespace {

bool isPattern(const QString& word) {
    static const QRegularExpression pattern(R"(^-?(?:@.*)?(?://|:|\.\.\.$))");
    return pattern.match(word).hasMatch();
}

QString outputNamed(const Json& result, const char* name) {
    for (const Json& output : member(result, "testActionOutput")) {
        if (textOf(output, "name") == name) {
            return QUrl(textOf(output, "uri")).toLocalFile();
        }
    }
    return {};
}

/// A case is named "//package:target Suite.Case"; a target that tells of no cases, by its label.
class BuildEvents : public CaseReader {
public:
    using CaseReader::CaseReader;

    void read(const LogLine& line) override {
        const Json event = parseJson(line.text.toUtf8());
        const Json& id = member(event, "id");
        if (id.contains("started") || id.contains("buildFinished")) {
            m_state = id.contains("started") ? ReportState::CutOff : ReportState::Complete;
        } else if (event.contains("testResult")) {
            readResult(textOf(member(id, "testResult"), "label"), member(event, "testResult"));
        }
    }

    [[nodiscard]] ReportState state() const override { return m_state; }

private:
    void readResult(const QString& label, const Json& result) const {
        constexpr qint64 mostBytes = 256 << 10;
        const QString status = textOf(result, "status");
        const QString logPath = outputNamed(result, "test.log");
        const QString log = QFile::exists(logPath) ? tailOf(logPath, 0, mostBytes) : QString();
        QFile xml(outputNamed(result, "test.xml"));
        JUnitCases read = xml.open(QIODevice::ReadOnly) ? readJUnit(xml) : JUnitCases();
        // For a test that writes no report, Bazel makes up one with a single case.
        const QString path = label.section("//", 1).replace(':', '/');
        std::erase_if(read.cases, [&path](const CaseReport& one) {
            return ("/" + path).endsWith("/" + one.result.id.name.section("_shard_", 0, 0));
        });
        bool explained = !read.cases.empty() && status == "PASSED";
        for (CaseReport& one : read.cases) {
            explained = explained || one.result.status == Status::Failed;
            one.result.id.name.prepend(label + " ");
            deliver(one.result, one.printed);
        }
        if (explained && read.problem.isEmpty()) {
            return;
        }
        TestResult whole{.id = {.name = label},
                         .status = Status::Passed,
                         .seconds = textOf(result, "testAttemptDurationMillis").toDouble() / 1000};
        if (status != "PASSED") {
            whole.status = Status::Failed;
            whole.reason = status == "TIMEOUT" ? Reason::Timeout : Reason::ExitCode;
            whole.failure = findFailure(log.split('\n'));
            whole.failure.message =
                (tr("Bazel's status is %1\n").arg(status) + whole.failure.message).trimmed();
        }
        deliver(whole, log);
    }

    ReportState m_state = ReportState::Absent;
};

class Bazel : public Adapter {
public:
    Bazel() : Adapter({.reportsToFile = true, .resumes = false, .sandboxes = true}) {}

    [[nodiscard]] bool isNamedBy(const Command& command) const override {
        return programName(command.program).startsWith("bazel") &&
               command.arguments.contains("test");
    }

    [[nodiscard]] Command reporting(Command command, const QString& file) const override {
        command.arguments.insert(command.arguments.indexOf("test") + 1,
                                 "--build_event_json_file=" + file);
        return command;
    }

    [[nodiscard]] std::unique_ptr<CaseReader>
    reader(const Entry& /*entry*/, const Command& /*command*/, CaseSink sink) const override {
        return std::make_unique<BuildEvents>(std::move(sink));
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& /*scratch*/) const override {
        // A wildcard leaves out manual targets, but a suite may bring them back.
        static const QRegularExpression wildcard(R"((?:\.\.\.|:all|:all-targets|:\*)$)");
        QString query = "set()";
        for (const QString& word : std::as_const(command.arguments)) {
            if (isPattern(word)) {
                const bool less = word.startsWith('-');
                const char* term = word.contains(wildcard) && !less
                                       ? R"(tests("%1" - attr(tags, "\bmanual\b", "%1")))"
                                       : R"(tests("%1"))";
                query += (less ? " - " : " + ") + QString(term).arg(word.mid(less ? 1 : 0));
            }
        }
        command.arguments = command.arguments.mid(0, command.arguments.indexOf("test"));
        return command.withArguments({"query", query});
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& /*command*/,
                                                    const Captured& answer) const override {
        return linesOf(answer);
    }

    [[nodiscard]] QString listedAs(const QString& name) const override {
        return name.section(' ', 0, 0);
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& /*scratch*/) const override {
        QStringList labels;
        for (const QString& name : cases) {
            labels << listedAs(name);
        }
        labels.removeDuplicates();
        command.arguments.removeIf(isPattern);
        return command.withArguments(labels);
    }
};

} // namespace

const Adapter& bazelAdapter() {
    static const Bazel adapter;
    return adapter;
}

} // namespace shakedown
