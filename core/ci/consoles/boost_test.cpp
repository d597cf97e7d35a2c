// Boost.Test at its default log level, which names only the cases that fail.
#include "ci/consoles/runner.h"
#include "formats/failure_text.h"

namespace shakedown::consoles {
namespace {

bool opensBoost(const QString& text) {
    static const QRegularExpression opening(R"(^Running \d+ test cases?\.\.\.$)");
    return leads(text, u"Running ") && text.contains(opening);
}

QRegularExpressionMatch boostError(const QString& text) {
    static const QRegularExpression error(
        R"re(^(.*?)[(:](\d+)\)?: (fatal )?error: in "(.+?)": (.*))re");
    return error.match(text);
}

bool isBoostError(const QString& text) {
    return text.contains('"') && text.contains(u"error: in \"") && boostError(text).hasMatch();
}

class BoostReading : public Reading {
public:
    explicit BoostReading(Surroundings given) : Reading(std::move(given), Framework::BoostTest) {}

    Claim read(const LogLine& line) override {
        static const QRegularExpression closing(
            R"(^\*\*\* (?:No errors|\d+ failures? (?:is|are)|Errors were) detected|)"
            R"(^Test (?:module|suite) ".*" (?:has passed|has failed|was aborted))");
        const QString& text = line.text;
        const bool first = !std::exchange(m_begun, true);
        if (opensBoost(text)) {
            m_announced = first ? numberBefore(text, "test") : m_announced;
            return first ? Claim::Own : Claim::After;
        }
        if ((leads(text, u"*** ") || leads(text, u"Test ")) && text.contains(closing)) {
            m_summary = text;
            return Claim::Last;
        }
        if (!isBoostError(text)) {
            return Claim::Other;
        }
        static const QRegularExpression signal(
            "^(?:memory access violation|signal:|illegal|stack overflow)");
        const auto match = boostError(text);
        const int number = match.captured(2).toInt();
        const bool crashed = match.hasCaptured(3) && match.captured(5).contains(signal);
        m_crashed = m_crashed || crashed;
        add({.id = {.name = match.captured(4)},
             .reason = crashed ? Reason::Crash : Reason::Assertion,
             .failure =
                 failureFrom(match.captured(5), number > 0 ? match.captured(1) : QString(), number),
             .output = spanOf(line)},
            text);
        return Claim::Own;
    }

private:
    bool end() override {
        if (m_summary.isEmpty() || m_crashed) {
            return false;
        }
        const bool passed = m_summary.startsWith("*** No ") || m_summary.contains("\" has passed");
        if (passed) {
            forgiveAll();
        }
        // It counts failed assertions, not cases.
        const int failed = std::max(count(Status::Failed), passed ? 0 : 1);
        return addUpTo(m_announced - failed, failed) && m_announced > 0;
    }

    bool m_begun = false;
    bool m_crashed = false;
    int m_announced = 0;
    QString m_summary;
};

} // namespace

Runner boostRunner() {
    return {opensBoost, [](const QString& text, const RecentLines&) { return isBoostError(text); },
            readingOf<BoostReading>};
}

} // namespace shakedown::consoles
