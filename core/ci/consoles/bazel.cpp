// `bazel test`: the output of its targets, then a line for each.
#include "ci/consoles/entry_reading.h"
#include "model/text.h"

namespace shakedown::consoles {
namespace {

constexpr QStringView bazelOutput = u"==================== Test output for ";

QRegularExpressionMatch bazelResult(const QString& text) {
    static const QRegularExpression result(
        R"(^((?:@\S*)?//\S+) +(?:\(.*cached\) )?(PASSED|FLAKY|FAILED TO BUILD|FAILED|TIMEOUT|)"
        R"(NO STATUS|SKIPPED|INCOMPLETE)\b(?:.* in ([\d.]+)s)?)");
    return result.match(text);
}

bool isBazelResult(const QString& text) {
    return (leads(text, u"//") || leads(text, u"@")) && bazelResult(text).hasMatch();
}

bool isBazelSummary(const QString& text) {
    static const QRegularExpression summary(R"(^Executed \d+ out of \d+ tests?: )");
    return leads(text, u"Executed ") && text.contains(summary);
}

class BazelReading : public EntryReading {
public:
    explicit BazelReading(Surroundings given) : EntryReading(std::move(given), Framework::Bazel) {}

    Claim read(const LogLine& line) override {
        const QString& text = line.text;
        if (leads(text, bazelOutput) && text.endsWith(':')) {
            m_printing = text.sliced(bazelOutput.size()).chopped(1).section(' ', 0, 0);
        } else if (!m_printing.isEmpty()) {
            if (isRule(text, '=', 80)) {
                m_printing.clear();
            } else {
                readOutput(m_printing, line);
            }
        } else if (isBazelResult(text)) {
            readResult(line);
        } else if (isBazelSummary(text)) {
            m_summary = text;
            return Claim::Last;
        } else {
            return Claim::Other;
        }
        return Claim::Own;
    }

    [[nodiscard]] bool isBetweenTests() const override { return m_printing.isEmpty(); }

private:
    void readResult(const LogLine& line) {
        const auto match = bazelResult(line.text);
        const QString label = match.captured(1);
        const QString word = match.captured(2);
        const QString said = tr("Bazel's status is %1").arg(word);
        TestResult verdict = verdictOn(label, Status::Passed);
        if (word == u"FLAKY") {
            verdict.caveat = tr("It passed only when Bazel ran it again");
        } else if (word == u"SKIPPED" || word == u"NO STATUS") {
            verdict = verdictOn(label, Status::Skipped, Reason::NotStarted, said);
        } else if (word != u"PASSED") {
            static const QHash<QString, Reason> reasons{{"TIMEOUT", Reason::Timeout},
                                                        {"INCOMPLETE", Reason::Incomplete},
                                                        {"FAILED TO BUILD", Reason::NotStarted}};
            verdict = verdictOn(label, Status::Failed, reasons.value(word), said);
        }
        verdict.seconds = match.captured(3).toDouble();
        verdict.output = spanOf(line);
        judge(label, verdict, label + ' ');
    }

    bool end() override {
        static const QRegularExpression passes(R"((\d+) tests? pass)");
        static const QRegularExpression fails(R"((\d+) fails? (?:to build|locally|remotely))");
        for (const QString& label : m_summary.isEmpty() ? awaitingVerdict() : QStringList()) {
            judge(label,
                  verdictOn(label, Status::Failed, Reason::Incomplete,
                            tr("The output ends before Bazel's verdict")),
                  label + ' ');
        }
        int failed = 0;
        for (const auto& match : fails.globalMatch(m_summary)) {
            failed = std::min(failed + countIn(match.capturedView(1)), largestCount);
        }
        return !m_summary.isEmpty() &&
               entriesAddUpTo(countIn(passes.match(m_summary).captured(1)), failed);
    }

    QString m_printing;
    QString m_summary;
};

} // namespace

Runner bazelRunner() {
    return {[](const QString& text) { return leads(text, bazelOutput) && text.endsWith(':'); },
            [](const QString& text, const RecentLines&) {
                return isBazelResult(text) || isBazelSummary(text);
            },
            readingOf<BazelReading>, true};
}

} // namespace shakedown::consoles
