// Boost.Test, read from its console at the log level that names each case.
#include "formats/failure_text.h"
#include "testing/frameworks/adapter.h"

namespace shakedown {
namespace {

const QRegularExpression& runOption() {
    static const QRegularExpression option("^(?:--run_test|-t)(?:=(.*))?$");
    return option;
}

/// The paths that the command chooses; empty if it chooses in any other way, or not at all.
QStringList declaredPaths(const QStringList& arguments) {
    static const QRegularExpression plain(R"(^--run_test=\w[\w/<>]*$)");
    const QStringList options = arguments.filter(runOption());
    return options.filter(plain) == options
               ? QStringList(options).replaceInStrings(runOption(), "\\1")
               : QStringList();
}

class BoostConsole : public CaseReader {
public:
    BoostConsole(CaseSink sink, bool filtered)
        : CaseReader(std::move(sink)), m_filtered(filtered) {}

    void read(const LogLine& line) override {
        if (m_case) {
            readInsideCase(*m_case, line);
        } else {
            readBetweenCases(line);
        }
    }

    [[nodiscard]] ReportState state() const override {
        return m_aborted ? ReportState::CutOff : m_state;
    }

    [[nodiscard]] std::optional<TestResult> unfinishedCase() const override { return m_case; }

private:
    void readBetweenCases(const LogLine& line) {
        static const QRegularExpression unit(
            R"re((Entering|Leaving) test (module|suite|case) "(.*)")re");
        static const QRegularExpression skipped(
            R"re(: Test case "(.+)" is skipped because (.*))re");
        if (const auto match = unit.match(line.text); match.hasMatch()) {
            const bool entering = match.captured(1) == "Entering";
            if (match.captured(2) == "module") {
                m_state = entering ? ReportState::CutOff : ReportState::Complete;
            } else if (match.captured(2) == "suite") {
                m_path = entering ? m_path << match.captured(3) : m_path.mid(0, m_path.size() - 1);
            } else if (entering) {
                m_leaving = QString("Leaving test case \"%1\"").arg(match.captured(3));
                m_case = {.id = {.name = (m_path + QStringList(match.captured(3))).join('/')},
                          .output = {.begin = line.begin, .end = line.end}};
            }
        } else if (const auto skip = skipped.match(line.text); skip.hasMatch()) {
            // A case that the filter leaves out is said to be disabled, too.
            const bool disabled = skip.captured(2) == "disabled";
            if (!disabled || !m_filtered) {
                deliver({.id = {.name = skip.captured(1)},
                         .status = Status::Skipped,
                         .reason = disabled ? Reason::Disabled : Reason::Requested,
                         .failure = {.message = skip.captured(2)},
                         .output = {.begin = line.begin, .end = line.end}});
            }
        }
    }

    void readInsideCase(TestResult& running, const LogLine& line) {
        static const QRegularExpression error(
            R"re(^(.*)\((\d+)\): (fatal )?error: in "(.+?)": (.*))re");
        static const QRegularExpression signal(
            "^(?:memory access violation|signal:|illegal|stack overflow)");
        static const QRegularExpression time(R"(testing time: (\d+)(us|ms))");
        running.output.end = line.end;
        if (line.text.contains(m_leaving)) {
            const auto taken = time.match(line.text);
            running.seconds =
                taken.captured(1).toDouble() / (taken.captured(2) == "ms" ? 1e3 : 1e6);
            running.status = running.reason == Reason::None ? Status::Passed : Status::Failed;
            deliver(running);
            m_case.reset();
        } else if (const auto match = error.match(line.text);
                   match.hasMatch() && match.captured(4) == running.id.name) {
            const bool crash = match.hasCaptured(3) && signal.match(match.captured(5)).hasMatch();
            if (running.reason == Reason::None || crash) {
                const int number = match.captured(2).toInt();
                running.reason = crash ? Reason::Crash : Reason::Assertion;
                running.failure = failureFrom(match.captured(5),
                                              number > 0 ? match.captured(1) : QString(), number);
            }
            m_aborted = m_aborted || crash;
        }
    }

    bool m_filtered;
    ReportState m_state = ReportState::Absent;
    bool m_aborted = false;
    QStringList m_path;
    std::optional<TestResult> m_case;
    QString m_leaving;
};

class BoostTest : public Adapter {
public:
    BoostTest()
        : Adapter({.marks = {"BOOST_TEST_LIST_CONTENT",
                             "9unit_test9ut_detail24auto_test_unit_registrar",
                             "auto_test_unit_registrar@ut_detail@unit_test@boost@@"},
                   .changesOutput = true}) {}

    [[nodiscard]] bool canRead(const Command& command) const override {
        static const QRegularExpression own(
            "(?:--log\\w+|--output_format|--list_\\w+|-[lfko])(?:=.*)?");
        return command.arguments.indexOf(own) < 0;
    }

    [[nodiscard]] Command reporting(Command command, const QString& /*file*/) const override {
        command.environment.insert("BOOST_TEST_LOG_LEVEL", "test_suite");
        return command;
    }

    [[nodiscard]] std::unique_ptr<CaseReader> reader(const Entry& /*entry*/, const Command& command,
                                                     CaseSink sink) const override {
        return std::make_unique<BoostConsole>(std::move(sink),
                                              command.arguments.indexOf(runOption()) >= 0);
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& /*scratch*/) const override {
        // The listing ignores --run_test, and only plain paths can be applied to it here.
        if (command.arguments.indexOf(runOption()) >= 0 &&
            declaredPaths(command.arguments).isEmpty()) {
            return std::nullopt;
        }
        command.arguments.prepend("--list_content");
        return command;
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& command,
                                                    const Captured& answer) const override {
        static const QRegularExpression unit(R"(^((?:    )*)(\S.*?)([* ])(?:: .*)?\r?$)",
                                             QRegularExpression::MultilineOption);
        if (!answer.end.succeeded()) {
            return std::nullopt;
        }
        const QStringList declared = declaredPaths(command.arguments);
        QStringList path;
        QStringList cases;
        for (const auto& match : unit.globalMatch(answer.errors)) {
            path = path.mid(0, match.capturedLength(1) / 4);
            if (!cases.isEmpty() && cases.last() == path.join('/')) {
                cases.removeLast(); // It was a suite.
            }
            const QString name = (path << match.captured(2)).join('/');
            const auto holdsIt = [&name](const QString& one) {
                return (name + '/').startsWith(one + '/');
            };
            if (declared.isEmpty() ? match.captured(3) == "*"
                                   : std::ranges::any_of(declared, holdsIt)) {
                cases << name;
            }
        }
        return cases;
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& /*scratch*/) const override {
        command.arguments.removeIf(
            [](const QString& word) { return word.startsWith("--run_test="); });
        command.arguments.prepend("--run_test=" +
                                  cases.join(':')); // What follows `--` is not Boost's.
        return command;
    }

    [[nodiscard]] Command shuffled(Command command, int seed) const override {
        // 1 would ask for a seed from the clock.
        command.environment.insert("BOOST_TEST_RANDOM", QString::number(seed + 1));
        return command;
    }
};

} // namespace

const Adapter& boostTestAdapter() {
    static const BoostTest adapter;
    return adapter;
}

} // namespace shakedown
