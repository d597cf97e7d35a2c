#include "formats/qt_console.h"

#include "formats/failure_text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

/// A result line comes when a case ends, and the lines that explain it follow.
class QtConsole : public CaseReader {
public:
    using CaseReader::CaseReader;

    void read(const LogLine& line) override {
        static const QRegularExpression banner(R"(\*{9} (Start|Finished) testing of (.+) \*{9}$)");
        static const QRegularExpression totals(R"(^Totals: (\d+) passed, (\d+) failed, )");
        if (const auto match = banner.match(line.text); match.hasMatch()) {
            readBanner(match.captured(1) == "Start", match.captured(2), line);
        } else if (m_state != ReportState::CutOff || readResult(line)) {
            return;
        } else if (const auto said = totals.match(line.text); said.hasMatch()) {
            settle();
            m_miscounted = m_miscounted || said.captured(1).toInt() != m_passes ||
                           (said.captured(2).toDouble() > 0) != m_anyFailed;
        } else if (m_latest && !line.text.contains(m_class + "::")) {
            explain(*m_latest, line);
        } else {
            settle();
        }
    }

    void finish() override { settle(); }

    [[nodiscard]] ReportState state() const override {
        if (m_fatal) {
            return ReportState::CutOff;
        }
        return m_state == ReportState::Complete && m_miscounted ? ReportState::Inconsistent
                                                                : m_state;
    }

    [[nodiscard]] std::optional<TestResult> unfinishedCase() const override {
        if (m_state != ReportState::CutOff || m_fatal) {
            return std::nullopt;
        }
        return TestResult{.id = {.name = m_passes == 0 ? m_class + "::initTestCase" : QString()},
                          .output = {.begin = m_from}};
    }

private:
    void readBanner(bool start, const QString& name, const LogLine& line) {
        if (start && m_state != ReportState::CutOff) {
            m_state = ReportState::CutOff;
            m_class = name;
            m_passes = 0;
            m_anyFailed = false;
            m_from = line.end;
            m_result.setPattern(R"((PASS   |FAIL!  |XPASS  |SKIP   |BPASS  |BFAIL  |BXPASS ): ()" +
                                QRegularExpression::escape(name) + R"(::\w+)\((.*))");
        } else if (!start && name == m_class) {
            m_state = ReportState::Complete;
        }
    }

    bool readResult(const LogLine& line) {
        const auto match = m_result.match(line.text);
        if (!match.hasMatch()) {
            return false;
        }
        settle();
        const QString kind = match.captured(1).trimmed();
        const QString rest = match.captured(3);
        const qsizetype close =
            kind.endsWith("PASS") && kind != "XPASS" ? rest.lastIndexOf(')') : endOfTag(rest);
        TestResult result{.id = {.name = match.captured(2) +
                                         (close > 0 ? "(" + rest.left(close + 1) : QString())},
                          .failure = {.message = rest.mid(close + 1).trimmed()},
                          .output = {.begin = std::exchange(m_from, line.end), .end = line.end}};
        if (kind == "FAIL!" || kind == "XPASS") {
            m_anyFailed = true;
            m_fatal = result.failure.message == "Received a fatal error.";
            result.reason = m_fatal ? Reason::Crash : Reason::Assertion;
        } else if (kind == "PASS") {
            ++m_passes;
            result.status = Status::Passed;
        } else {
            result.status = Status::Skipped;
            result.reason = kind == "SKIP" ? Reason::Requested : Reason::Disabled;
        }
        if (result.status != Status::Passed) {
            m_latest = result;
            m_details = {};
        } else if (!isQtTestHook(result.id.name)) {
            deliver(result);
        }
        return true;
    }

    /// A data tag may hold brackets of its own.
    static qsizetype endOfTag(const QString& rest) {
        int depth = 1;
        for (qsizetype at = 0; at < rest.size(); ++at) {
            depth += (rest[at] == '(' ? 1 : 0) - (rest[at] == ')' ? 1 : 0);
            if (depth == 0) {
                return at;
            }
        }
        return (rest + ' ').indexOf(") ");
    }

    void explain(TestResult& result, const LogLine& line) {
        static const QRegularExpression place(
            R"(^(?|   Loc: \[(.*)\((\d+)\)\]|(.*)\((\d+)\) : failure location)$)");
        result.output.end = m_from = line.end;
        if (const auto match = place.match(line.text); match.hasMatch()) {
            result.failure.file = match.captured(1);
            result.failure.line = match.captured(2).toInt();
            settle();
        } else {
            m_details.add(line.text, true);
        }
    }

    void settle() {
        if (std::optional<TestResult> result = std::exchange(m_latest, std::nullopt)) {
            const Failure& said = result->failure;
            const bool placed = result->status == Status::Failed && said.line > 0;
            result->failure = failureFrom(said.message + '\n' + m_details.lines().join('\n'),
                                          placed ? said.file : QString(), placed ? said.line : 0);
            deliver(*result);
        }
    }

    ReportState m_state = ReportState::Absent;
    QString m_class;
    QRegularExpression m_result;
    qint64 m_from = 0; ///< Where the output of the next case begins.
    int m_passes = 0;
    bool m_anyFailed = false;
    bool m_miscounted = false;
    bool m_fatal = false;
    std::optional<TestResult> m_latest;
    KeptLines m_details;
};

} // namespace

std::unique_ptr<CaseReader> qtConsole(CaseSink sink) {
    return std::make_unique<QtConsole>(std::move(sink));
}

bool isQtTestHook(const QString& name) {
    return name.endsWith("::initTestCase") || name.endsWith("::cleanupTestCase");
}

} // namespace shakedown
