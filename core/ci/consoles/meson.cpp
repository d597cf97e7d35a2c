// `meson test`, with the output that --print-errorlogs and --verbose put between scissor lines.
#include "ci/consoles/entry_reading.h"

#include <QSet>

namespace shakedown::consoles {
namespace {

QRegularExpressionMatch mesonResult(const QString& text) {
    static const QRegularExpression result(
        R"(^ *(?<index>\d+)/(?<total>\d+) (?:\S+ / |(?:\S+ - )?[\w.+-]+:(?![: ]))?(?<name>.+?) +)"
        R"((?:RUNNING *$|(?<word>OK|FAIL|SKIP|TIMEOUT|EXPECTEDFAIL|UNEXPECTEDPASS|ERROR|INTERRUPT|)"
        R"(IGNORED) +(?<time>[\d.]+) ?s\b *(?<why>.*)))");
    return result.match(text);
}

bool isMesonResult(const QString& text) {
    const QStringView start = QStringView(text).left(8).trimmed();
    return !start.isEmpty() && start[0].isDigit() && start.contains('/') &&
           mesonResult(text).hasMatch();
}

bool isMesonRule(const QString& text) {
    return leads(text, u"\u2015\u2015\u2015\u2015") || (text.size() < 79 && leads(text, u"------"));
}

class MesonReading : public EntryReading {
public:
    explicit MesonReading(Surroundings given)
        : EntryReading(std::move(given), Framework::ExitCode) {}

    Claim read(const LogLine& line) override {
        static const QRegularExpression tally(R"(^([A-Z][A-Za-z ]+): +(\d+) *$)");
        const QString& text = line.text;
        if (isMesonRule(text) && (text.contains(u" \u2700 ") || text.contains(u" 8< "))) {
            m_printing = true;
        } else if (m_printing) {
            m_printing = !isMesonRule(text) || text.count(text[0]) != text.size() ||
                         (text[0] == '-' && text.size() != 78);
            if (m_printing) {
                readOutput(m_key, line);
            }
        } else if (isBetweenTests() || leads(text, u"Ok: ")) {
            const auto match = tally.match(text);
            if (!match.hasMatch()) {
                return isBetweenTests() ? Claim::After : Claim::Other;
            }
            m_tally[match.captured(1).left(20)] = countIn(match.capturedView(2));
            return m_tally.size() > 10 ? Claim::Last : Claim::Own;
        } else if (isMesonResult(text)) {
            readResult(line);
        } else {
            return Claim::Other;
        }
        return Claim::Own;
    }

    [[nodiscard]] bool isBetweenTests() const override { return !m_tally.isEmpty(); }

private:
    void readResult(const LogLine& line) {
        constexpr qsizetype mostTests = 1000000;
        settle();
        const auto match = mesonResult(line.text);
        const QString name = match.captured("name");
        const QString word = match.captured("word");
        const QString why = match.captured("why");
        const int index = match.captured("index").toInt();
        m_key = match.captured("index");
        m_total = match.captured("total").toInt();
        // The summary of failures repeats their lines.
        if (m_ended.contains(index) || m_ended.size() == mostTests) {
            return;
        }
        if (word.isEmpty()) {
            m_running.insert(m_running.size() < 1000 ? m_key : QString(), name);
            return;
        }
        m_ended.insert(index);
        m_running.remove(m_key);
        if (word == u"OK" || word == u"EXPECTEDFAIL") {
            m_verdict = verdictOn(name, Status::Passed);
        } else if (word == u"SKIP" || word == u"IGNORED") {
            m_verdict = verdictOn(name, Status::Skipped);
        } else {
            const Reason reason = word == u"TIMEOUT"         ? Reason::Timeout
                                  : word == u"INTERRUPT"     ? Reason::Incomplete
                                  : why.contains(u"signal ") ? Reason::Crash
                                                             : Reason::ExitCode;
            m_verdict = verdictOn(name, Status::Failed, reason, why.isEmpty() ? word : why);
        }
        m_verdict->seconds = match.captured("time").toDouble();
        m_verdict->output = spanOf(line);
    }

    void settle() {
        if (const std::optional<TestResult> verdict = std::exchange(m_verdict, std::nullopt)) {
            judge(m_key, *verdict);
        }
    }

    bool end() override {
        settle();
        for (const auto& [key, name] : m_running.asKeyValueRange()) {
            judge(key, cutOffVerdict(name));
        }
        const int failed =
            m_tally.value("Fail") + m_tally.value("Unexpected Pass") + m_tally.value("Timeout");
        return isBetweenTests() &&
               entriesAddUpTo(m_tally.value("Ok") + m_tally.value("Expected Fail"), failed) &&
               m_ended.size() == m_total;
    }

    bool m_printing = false;
    QString m_key;
    std::optional<TestResult> m_verdict;
    QMap<QString, QString> m_running;
    QSet<int> m_ended;
    int m_total = 0;
    QHash<QString, int> m_tally;
};

} // namespace

Runner mesonRunner() {
    return {neverBegins,
            [](const QString& text, const RecentLines&) { return isMesonResult(text); },
            readingOf<MesonReading>, true};
}

} // namespace shakedown::consoles
