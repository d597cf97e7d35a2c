// Python's unittest. A case is named as on its command line: `module.Class.test_name`.
#include "ci/consoles/runner.h"
#include "formats/case_reader.h"
#include "formats/failure_text.h"

namespace shakedown::consoles {
namespace {

constexpr qsizetype unittestWidth = 70;

/// Before Python 3.11 the brackets held only the class.
QString unittestName(const QString& method, const QString& place) {
    return place.endsWith('.' + method) ? place : place + '.' + method;
}

QString unittestHeading(const QString& text, const RecentLines& recent) {
    static const QRegularExpression heading(
        R"(^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (?:(\S+) \(([\w.]+)\)|(.+)))");
    if (!isRule(recent.back(0).text, '=', unittestWidth)) {
        return {};
    }
    // nose, and a test that describes itself, have any text here.
    const auto match = heading.match(text);
    return match.hasCaptured(1) ? unittestName(match.captured(1), match.captured(2))
                                : match.captured(3);
}

QString unittestBeginning(const QString& text) {
    static const QRegularExpression begins(R"(^(test\w*) \((\w+\.[\w.]+)\)(?: \.\.\.|$))");
    if (!leads(text, u"test")) {
        return {};
    }
    const auto match = begins.match(text);
    return match.hasMatch() ? unittestName(match.captured(1), match.captured(2)) : QString();
}

bool isUnittestCount(const QString& text, const RecentLines& recent) {
    return leads(text, u"Ran ") && isRule(recent.back(0).text, '-', unittestWidth);
}

Failure failureInTraceback(const QStringList& lines) {
    static const QRegularExpression frame(R"re(^  File "(.+)", line (\d+))re");
    static const QRegularExpression unequal(R"(^AssertionError: (.+?) != (.+?)(?: : .*)?$)",
                                            QRegularExpression::MultilineOption);
    QRegularExpressionMatch place;
    qsizetype from = 0;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (const auto match = frame.match(lines[at]); match.hasMatch()) {
            place = place.hasMatch() && lines[at].contains(u"-packages") ? place : match;
            from = at;
        }
    }
    while (from < lines.size() && lines[from].startsWith(' ')) {
        ++from;
    }
    Failure failure =
        failureFrom(lines.mid(from, 40).join('\n'), place.captured(1), place.captured(2).toInt());
    if (const auto match = unequal.match(failure.message); match.hasMatch()) {
        failure.actual = match.captured(1);
        failure.expected = match.captured(2);
    }
    return failure;
}

class UnittestReading : public Reading {
public:
    explicit UnittestReading(Surroundings given) : Reading(std::move(given), Framework::ExitCode) {}

    Claim read(const LogLine& line) override {
        const QString& text = line.text;
        if (m_ran) {
            if (leads(text, u"OK") || leads(text, u"FAILED (") || leads(text, u"NO TESTS RAN")) {
                m_summary = text;
                return Claim::Last;
            }
            return text.isEmpty() ? Claim::Own : Claim::Other;
        }
        if (isUnittestCount(text, recent())) {
            endTraceback();
            m_running.clear();
            m_ran = numberBefore(text, "test");
        } else if (const QString name = unittestHeading(text, recent()); !name.isEmpty()) {
            endTraceback();
            m_running.clear();
            m_failing = name;
            m_begin = line.begin;
            ++m_tracebacks;
        } else if (m_failing.isEmpty()) {
            return readProgress(line) ? Claim::Own : Claim::Other;
        } else if (!isRule(text, '-', unittestWidth) && !isRule(text, '=', unittestWidth)) {
            m_traceback.add(text, text.startsWith(u"Traceback "));
        }
        return Claim::Own;
    }

private:
    bool readProgress(const LogLine& line) {
        static const QRegularExpression ends(
            R"((?:^|\.\.\. )(ok|FAIL|ERROR|expected failure|skipped ['"](.*)['"])$)");
        const QString name = unittestBeginning(line.text);
        if (!name.isEmpty()) {
            m_running = name;
            m_begin = line.begin;
        }
        const auto match = m_running.isEmpty() ? QRegularExpressionMatch() : ends.match(line.text);
        if (!match.hasMatch()) {
            return !name.isEmpty();
        }
        TestResult result{.id = {.name = std::exchange(m_running, {})},
                          .status = Status::Passed,
                          .output = {.begin = m_begin, .end = line.end}};
        if (match.capturedView(1) == u"FAIL" || match.capturedView(1) == u"ERROR") {
            result.status = Status::Failed;
            result.reason = Reason::Assertion;
        } else if (match.capturedView(1) != u"ok") {
            result.status = Status::Skipped;
            result.reason = Reason::Requested;
            result.failure.message = match.captured(2);
        }
        add(std::move(result));
        return true;
    }

    void endTraceback() {
        if (!m_failing.isEmpty()) {
            const QStringList lines = std::exchange(m_traceback, {}).lines();
            add({.id = {.name = std::exchange(m_failing, {})},
                 .reason = Reason::Assertion,
                 .failure = failureInTraceback(lines),
                 .output = {.begin = m_begin, .end = recent().back(0).end}},
                printedFrom(lines));
        }
    }

    [[nodiscard]] int said(const char* what) const {
        const QRegularExpression count(QString(R"((?:\(|, )%1=(\d+))").arg(what));
        return countIn(count.match(m_summary).captured(1));
    }

    bool end() override {
        endTraceback();
        if (!m_running.isEmpty()) {
            const QStringList lines = recent().since(m_begin);
            TestResult result =
                unfinished(m_running, lines.join('\n').section("...", 1).split('\n'));
            result.output = {.begin = m_begin, .end = recent().back(0).end};
            add(result, printedFrom(lines));
        }
        if (m_summary.isEmpty()) {
            return false;
        }
        // Each failing subtest is counted, and has a traceback.
        const bool plain = !m_summary.contains('(');
        const int faults = plain ? 0 : said("failures") + said("errors");
        const int unseen = std::max(0, faults - m_tracebacks);
        const int failed = std::max(count(Status::Failed) + unseen, m_summary[0] == 'F' ? 1 : 0);
        const int others = plain ? 0 : said("skipped") + said("expected failures");
        return addUpTo(m_ran.value_or(0) - failed - others, failed);
    }

    QString m_running;
    QString m_failing;
    qint64 m_begin = 0;
    KeptLines m_traceback;
    int m_tracebacks = 0;
    std::optional<int> m_ran;
    QString m_summary;
};

} // namespace

Runner unittestRunner() {
    return {neverBegins,
            [](const QString& text, const RecentLines& recent) {
                return isUnittestCount(text, recent) || !unittestHeading(text, recent).isEmpty() ||
                       !unittestBeginning(text).isEmpty();
            },
            readingOf<UnittestReading>};
}

} // namespace shakedown::consoles
