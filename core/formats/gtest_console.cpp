#include "formats/gtest_console.h"

#include "formats/failure_text.h"
#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qsizetype linesKept = 200;

QString skipMessage(const QStringList& lines) {
    static const QRegularExpression skipped(R"(.*: Skipped$)");
    const qsizetype at = lines.indexOf(skipped);
    return at < 0 ? QString() : clipped(lines.mid(at + 1).join('\n').trimmed(), 1000);
}

} // namespace

GTestConsole::GTestConsole(std::function<void(TestResult)> sink) : m_sink(std::move(sink)) {}

void GTestConsole::read(const LogLine& line) {
    if (m_running) {
        readInsideCase(*m_running, line);
    } else if (line.text.contains("] ")) {
        readBetweenCases(line);
    }
}

// No marker is anchored at the line's start: a test's output may lack its final newline.
void GTestConsole::readBetweenCases(const LogLine& line) {
    static const QRegularExpression opening(R"(\[==========\] Running \d+ tests? from)");
    static const QRegularExpression closing(R"(\[==========\] \d+ tests? from .* ran\.)");
    static const QRegularExpression begins(R"(\[( RUN      | DISABLED )\] (\S+\..+)$)");
    if (opening.match(line.text).hasMatch()) {
        m_insideBanner = true;
    } else if (closing.match(line.text).hasMatch()) {
        m_insideBanner = false;
    } else if (const auto match = begins.match(line.text); m_insideBanner && match.hasMatch()) {
        TestResult result{.id = {.name = match.captured(2)},
                          .output = {.begin = line.begin, .end = line.end}};
        if (match.captured(1).contains("DISABLED")) {
            result.status = Status::Skipped;
            result.reason = Reason::Disabled;
            m_sink(result);
            return;
        }
        m_running = result;
        m_lines.clear();
        m_failureSeen = false;
    }
}

void GTestConsole::readInsideCase(TestResult& running, const LogLine& line) {
    static const QRegularExpression ends(
        R"(.*\[(       OK |  FAILED  |  SKIPPED )\] (.+?)(?:, where .*?)?(?: \((\d+) ms\))?$)");
    running.output.end = line.end;
    const auto match =
        line.text.contains(running.id.name) ? ends.match(line.text) : QRegularExpressionMatch();
    if (!match.hasMatch() || match.captured(2) != running.id.name) {
        if (m_lines.size() == linesKept && !m_failureSeen) {
            m_lines.remove(0, linesKept / 2);
        }
        if (m_lines.size() < linesKept) {
            m_lines << clipped(line.text, 2000);
        }
        m_failureSeen = m_failureSeen || opensGoogleTestFailure(line.text);
        return;
    }
    TestResult result = running;
    m_running.reset();
    result.seconds = match.captured(3).toDouble() / 1000;
    if (match.captured(1).contains("OK")) {
        result.status = Status::Passed;
    } else if (match.captured(1).contains("SKIPPED")) {
        result.status = Status::Skipped;
        result.reason = Reason::Requested;
        result.failure.message = skipMessage(m_lines);
    } else {
        result.reason = Reason::Assertion;
        result.failure = findFailure(m_lines);
    }
    m_sink(result);
}

std::optional<TestResult> GTestConsole::unfinishedCase() const {
    std::optional<TestResult> result = m_running;
    if (result) {
        result->failure = findFailure(m_lines);
    }
    return result;
}

bool summarySaysNothingPassed(const QString& output) {
    const qsizetype empty = output.count("[  PASSED  ] 0 tests.");
    return empty > 0 && empty == output.count("[  PASSED  ] ");
}

QByteArrayList googleTestMarks() {
    // The library's help text if it is linked in; its symbol, as GCC and MSVC spell it, if not.
    return {"gtest_list_tests", "_ZN7testing8internal23MakeAndRegisterTestInfo",
            "?MakeAndRegisterTestInfo@internal@testing@@"};
}

QStringList parseGTestList(const QString& listing) {
    static const QRegularExpression suiteLine(R"(^(\S+\.)(?:  # .*)?\r?$)");
    static const QRegularExpression caseLine(R"(^  (\S.*?)(?:  # .*)?\r?$)");
    QStringList names;
    QString suite;
    for (const QString& line : listing.split('\n')) {
        if (const auto opened = suiteLine.match(line); opened.hasMatch()) {
            suite = opened.captured(1);
        } else if (const auto listed = caseLine.match(line);
                   listed.hasMatch() && !suite.isEmpty()) {
            names << suite + listed.captured(1);
        }
    }
    return names;
}

} // namespace shakedown
