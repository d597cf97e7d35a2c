// GoogleTest. Where its start is missing, as under --gtest_brief, the missing lines are supplied.
#include "ci/consoles/reported_cases.h"
#include "formats/failure_text.h"
#include "formats/gtest_console.h"
#include "model/text.h"

#include <QSet>

namespace shakedown::consoles {
namespace {

constexpr QStringView gtestOpening = u"[==========] Running ";
constexpr QStringView gtestRun = u"[ RUN      ] ";
constexpr QStringView gtestFailed = u"[  FAILED  ] ";

QString gtestCaseEnding(const QString& text) {
    static const QRegularExpression ending(
        R"(^\[(?:       OK |  FAILED  |  SKIPPED )\] (\S+\.\S+?)(?:, where .*)? \(\d+ ms\)$)");
    return leads(text, u"[  ") ? ending.match(text).captured(1) : QString();
}

class GoogleTestReading : public ReportedCases {
public:
    explicit GoogleTestReading(Surroundings given)
        : ReportedCases(std::move(given), Framework::GoogleTest), m_reader(sink()) {}

    Claim read(const LogLine& line) override {
        if (m_reader.state() == ReportState::Absent) {
            m_headless = !leads(line.text, gtestOpening);
            m_reader.read(m_headless ? LogLine{"[==========] Running 0 tests from"} : line);
            if (!m_headless) {
                return Claim::Own;
            }
            if (line.text.startsWith(u"[  PASSED  ] ")) {
                m_reader.read({"[==========] 0 tests from 0 test suites ran."});
            }
        }
        if (isBetweenTests()) {
            return readSummary(line);
        }
        if (!m_running && leads(line.text, gtestOpening)) {
            return Claim::After;
        }
        if (m_headless && !m_running) {
            supplyStart(line);
        }
        const bool begins =
            !m_running && (leads(line.text, gtestRun) || line.text.contains(gtestRun));
        const bool ended = feed(m_reader, line);
        m_named = m_named || begins;
        m_running = begins || (m_running && !ended);
        if (ended && count(Status::Failed) > m_failures.size() && m_failures.size() < mostNames) {
            m_failures.insert(latestName());
        }
        return begins || ended || isBetweenTests() ? Claim::Own : Claim::Other;
    }

    [[nodiscard]] bool isBetweenTests() const override {
        return m_reader.state() != ReportState::CutOff;
    }

private:
    static constexpr qsizetype mostNames = 100000;

    void supplyStart(const LogLine& line) {
        const QString name = gtestCaseEnding(line.text);
        if (name.isEmpty()) {
            return;
        }
        int first = -1;
        for (int steps = 0; steps < recent().size(); ++steps) {
            const QString& text = recent().back(steps).text;
            if (leads(text, u"[  ") || leads(text, u"[==")) {
                break;
            }
            first = opensGoogleTestFailure(text) ? steps : first;
        }
        m_reader.read(
            {gtestRun.toString() + name, (first < 0 ? line : recent().back(first)).begin});
        for (; first >= 0; --first) {
            m_reader.read(recent().back(first));
        }
    }

    Claim readSummary(const LogLine& line) {
        static const QRegularExpression listed(
            R"(^\[  FAILED  \] (?|(\S+\.\S+?)(?:, where .*)?|(\S+): SetUpTestSuite or .*)$)");
        const QString& text = line.text;
        if (leads(text, u"[  PASSED  ] ") && !m_passed) {
            m_passed = numberBefore(text, "test");
        } else if (leads(text, gtestFailed)) {
            m_saysFailed = true;
            const QString name = listed.match(text).captured(1);
            if (!name.isEmpty() && !m_failures.contains(name) && m_failures.size() < mostNames) {
                add({.id = {.name = name}, .reason = Reason::Assertion, .output = spanOf(line)});
            }
        } else if (!text.isEmpty() && !leads(text, u"[  SKIPPED ] ") &&
                   !text.contains(u" FAILED TEST")) {
            return m_passed || leads(text, gtestOpening) ? Claim::After : Claim::Other;
        }
        return Claim::Own;
    }

    bool end() override {
        addUnfinished(m_reader);
        if (m_saysFailed && count(Status::Failed) == 0) {
            QStringList lines = recent().since(0);
            lines.removeIf([](const QString& text) { return text.startsWith('['); });
            add({.id = {.name = tr("Set-up or tear-down")},
                 .reason = Reason::Assertion,
                 .failure = findFailure(lines)},
                printedFrom(lines));
        }
        const bool allNamed = m_passed.value_or(0) <= count(Status::Passed);
        addUpTo(m_passed.value_or(0), count(Status::Failed));
        return m_headless ? m_passed && (allNamed || !m_named)
                          : m_reader.state() == ReportState::Complete && allNamed;
    }

    GTestConsole m_reader;
    bool m_headless = false;
    bool m_named = false;
    bool m_running = false;
    bool m_saysFailed = false;
    std::optional<int> m_passed;
    QSet<QString> m_failures;
};

} // namespace

Runner googleTestRunner() {
    return {
        [](const QString& text) { return leads(text, gtestOpening) && text.contains(u" from "); },
        [](const QString& text, const RecentLines&) {
            return text[0] == '[' &&
                   ((leads(text, gtestRun) && text.contains('.')) ||
                    !gtestCaseEnding(text).isEmpty() || leads(text, u"[  PASSED  ] ") ||
                    (leads(text, u"[==========] ") && text.contains(u" ran.")));
        },
        readingOf<GoogleTestReading>};
}

} // namespace shakedown::consoles
