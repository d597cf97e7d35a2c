// Perl's `prove`. Each file is an entry, whose TAP is seen with -v.
#include "ci/consoles/entry_reading.h"

#include <QSet>

namespace shakedown::consoles {
namespace {

QRegularExpressionMatch proveFile(const QString& text) {
    static const QRegularExpression file(R"(^(?:\[[\d:]+\] )?(\S+\.\w+) \.{2,}(?: (.*))?$)");
    return file.match(text);
}

class ProveReading : public EntryReading {
public:
    explicit ProveReading(Surroundings given) : EntryReading(std::move(given), Framework::Tap) {}

    Claim read(const LogLine& line) override {
        static const QRegularExpression reported(
            R"(^(\S+) +\(Wstat: (\d+).* Tests: \d+ Failed: (\d+)\))");
        const QString& text = line.text;
        if (text == u"Result: PASS" || text == u"Result: FAIL" || text == u"Result: NOTESTS") {
            m_result = text;
            return Claim::Last;
        }
        if (text == u"Test Summary Report" || text == u"All tests successful.") {
            m_inReport = true;
            settle();
        } else if (m_inReport) {
            const auto match = reported.match(text);
            if (match.hasMatch() && (match.captured(2) != u"0" || match.captured(3) != u"0") &&
                !m_failed.contains(match.captured(1))) {
                m_file = match.captured(1);
                m_said = text.sliced(m_file.size()).trimmed();
                settle();
            }
        } else if (text.contains(u" ..") && proveFile(text).hasMatch()) {
            settle();
            const auto match = proveFile(text);
            m_file = match.captured(1);
            readOutcome(match.captured(2).trimmed());
        } else {
            readOutcome(text);
            readOutput(m_file, line);
        }
        return Claim::Own;
    }

private:
    void readOutcome(const QString& text) {
        static const QRegularExpression outcome(
            R"(^(?:ok(?: +\d+ ms.*)?$|skipped: |Failed \d+/\d+ subtests|Dubious, |)"
            R"(No subtests run|All \d+ subtests passed))");
        if (text.contains(outcome)) {
            m_said = text.trimmed();
        }
    }

    void settle() {
        constexpr qsizetype mostNames = 100000;
        const QString file = std::exchange(m_file, {});
        const QString said = std::exchange(m_said, {});
        if (file.isEmpty()) {
            return;
        }
        if (said.startsWith("ok")) {
            judge(file, verdictOn(file, Status::Passed));
        } else if (said.startsWith("skipped: ")) {
            judge(file, verdictOn(file, Status::Skipped, Reason::Requested, said.section(' ', 1)));
        } else {
            m_failed.insert(m_failed.size() < mostNames ? file : QString());
            judge(file, said.isEmpty() ? cutOffVerdict(file)
                                       : verdictOn(file, Status::Failed, Reason::ExitCode, said));
        }
    }

    bool end() override {
        settle();
        const int failed = m_result.endsWith("FAIL") ? std::max(1, entries(Status::Failed)) : 0;
        return !m_result.isEmpty() && entriesAddUpTo(0, failed);
    }

    QString m_file;
    QString m_said;
    bool m_inReport = false;
    QSet<QString> m_failed;
    QString m_result;
};

} // namespace

Runner proveRunner() {
    return {neverBegins,
            [](const QString& text, const RecentLines&) {
                // Only Perl's own suffix, as many scripts print "file.txt ... ok".
                const QStringView first = QStringView(text).left(text.indexOf(' '));
                return text == u"Test Summary Report" ||
                       (first.endsWith(u".t") && proveFile(text).hasMatch());
            },
            readingOf<ProveReading>, true};
}

} // namespace shakedown::consoles
