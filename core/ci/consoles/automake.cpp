// Automake's `make check`, and the logs of failures that it prints with VERBOSE=1.
#include "ci/consoles/entry_reading.h"

namespace shakedown::consoles {
namespace {

QRegularExpressionMatch automakeResult(const QString& text) {
    // A test that speaks TAP has a line for each of its cases.
    static const QRegularExpression result(
        R"(^(PASS|FAIL|SKIP|XFAIL|XPASS|ERROR): ([\w./+-]+(?: \d+\b.*?| - .*?)?)(?: # .*)?$)");
    return result.match(text);
}

bool isAutomakeResult(const QString& text) {
    return text.size() > 6 && (text[4] == ':' || text[5] == ':') && automakeResult(text).hasMatch();
}

class AutomakeReading : public EntryReading {
public:
    explicit AutomakeReading(Surroundings given)
        : EntryReading(std::move(given), Framework::ExitCode) {}

    Claim read(const LogLine& line) override {
        static const QRegularExpression tally(
            R"(^# (TOTAL|PASS|SKIP|XFAIL|FAIL|XPASS|ERROR): +(\d+)$)");
        const QString& text = line.text;
        if (leads(text, u"Testsuite summary for ")) {
            m_closing = true;
        } else if (const auto match =
                       leads(text, u"# ") ? tally.match(text) : QRegularExpressionMatch();
                   match.hasMatch()) {
            m_tally[match.captured(1)] = countIn(match.capturedView(2));
            return m_closing && match.captured(1) == u"ERROR" ? Claim::Last : Claim::Own;
        } else if (!m_tally.isEmpty()) {
            readLogs(line);
        } else if (isAutomakeResult(text)) {
            readResult(line);
        } else {
            return Claim::Other;
        }
        return Claim::Own;
    }

    /// Under `make -j` other programs are still being compiled.
    [[nodiscard]] bool isBetweenTests() const override { return m_tally.isEmpty(); }

private:
    void readResult(const LogLine& line) {
        constexpr qsizetype mostFailures = 1000;
        const auto match = automakeResult(line.text);
        const QString word = match.captured(1);
        const Status status = word == u"PASS" || word == u"XFAIL" ? Status::Passed
                              : word == u"SKIP"                   ? Status::Skipped
                                                                  : Status::Failed;
        TestResult verdict = verdictOn(match.captured(2), status, Reason::None, word);
        verdict.output = spanOf(line);
        if (status == Status::Failed && m_failures.size() < mostFailures) {
            m_failures << verdict;
        } else {
            judge({}, verdict);
        }
    }

    /// A log is headed by the test's name, without its suffix.
    void readLogs(const LogLine& line) {
        if (isAutomakeResult(line.text)) {
            m_printing = automakeResult(line.text).captured(2);
        } else if (!m_printing.isEmpty() && !line.text.contains(u" (exit status: ") &&
                   !(line.text.startsWith('=') && isAutomakeResult(recent().back(0).text))) {
            readOutput(m_printing, line);
        }
    }

    bool end() override {
        const QStringList logs = awaitingVerdict();
        for (const TestResult& verdict : std::as_const(m_failures)) {
            const QString& name = verdict.id.name;
            judge(logs.contains(name) ? name : name.section('.', 0, -2), verdict);
        }
        return m_closing && entriesAddUpTo(m_tally.value("PASS") + m_tally.value("XFAIL"),
                                           m_tally.value("FAIL") + m_tally.value("XPASS") +
                                               m_tally.value("ERROR"));
    }

    QList<TestResult> m_failures;
    QHash<QString, int> m_tally;
    QString m_printing;
    bool m_closing = false;
};

/// Many scripts print "PASS: name", so make must have been heard from.
bool followsMake(const RecentLines& recent) {
    for (int steps = 0; steps < recent.size(); ++steps) {
        const QString& text = recent.back(steps).text;
        if (text.endsWith(u" check-TESTS") || text.startsWith(u"Making check in ")) {
            return true;
        }
        if (leads(text, u"# TOTAL: ") || isAutomakeResult(text)) {
            break;
        }
    }
    return false;
}

} // namespace

Runner automakeRunner() {
    return {neverBegins,
            [](const QString& text, const RecentLines& recent) {
                return leads(text, u"Testsuite summary for ") ||
                       (isAutomakeResult(text) && followsMake(recent));
            },
            readingOf<AutomakeReading>, true};
}

} // namespace shakedown::consoles
