// CTest: which lines are its own, and which are of a test, or of a CTest that a test ran.
#include "ci/consoles/ctest_entries.h"

namespace shakedown::consoles {
namespace {

constexpr QStringView ctestOpening = u"Test project ";
constexpr QStringView ctestNoTests = u"No tests were found!!!";
constexpr QStringView ctestFailedList = u"The following tests FAILED:";

class CTestReading : public Reading {
public:
    explicit CTestReading(Surroundings given)
        : Reading(std::move(given), Framework::ExitCode), m_entries(around()) {}

    Claim read(const LogLine& line) override {
        if (!std::exchange(m_begun, true) && begin(line)) {
            return Claim::Own;
        }
        if (m_margin > 0 && QStringView(line.text).left(m_margin).trimmed().isEmpty()) {
            return readBare({line.text.mid(m_margin), line.begin, line.end});
        }
        return readBare(line);
    }

    [[nodiscard]] bool isBetweenTests() const override { return m_timeSeen || !m_testSeen; }

private:
    /// How far a run has come.
    struct Count {
        int done = 0;
        int total = 0;

        [[nodiscard]] bool expects(const CTestLine& line) const {
            return line.index == done + 1 && (total == 0 || total == line.total);
        }
    };

    bool begin(const LogLine& line) {
        if (const qsizetype at = line.text.indexOf(ctestOpening); at >= 0) {
            m_margin = at; // MSBuild indents what its RUN_TESTS target prints.
            m_entries.setFolder(line.text.mid(at + ctestOpening.size()).trimmed());
            if (leads(recent().back(0).text, ctestNoTests)) { // stderr overtook stdout.
                m_summary = CTestSummary();
                m_timeSeen = true;
            }
            return true;
        }
        m_headless = true;
        m_timeSeen = line.text == ctestFailedList;
        for (int steps = recent().size() - 1; steps >= 0; --steps) {
            readVerbose(recent().back(steps));
        }
        return false;
    }

    Claim readBare(const LogLine& line) {
        if (m_summary && !m_timeSeen &&
            (parseCTestLine(line.text) || parseCTestSummary(line.text))) {
            m_summary.reset(); // A test printed it.
        }
        if (m_summary || m_timeSeen) {
            return readClosing(line.text);
        }
        if (readVerbose(line) || continueResult(line)) {
            return Claim::Own;
        }
        if (leads(line.text, ctestOpening)) {
            if (!m_entries.isAfterFailure()) {
                return Claim::After;
            }
            m_nested.resize(std::min<std::size_t>(m_nested.size() + 1, 16));
        } else if (leads(line.text, ctestNoTests) ||
                   leads(line.text, u"Total Tests: ")) { // The second ends `ctest -N`.
            if (!m_testSeen) {
                m_summary = CTestSummary();
                return Claim::Last;
            }
            leaveNested();
        } else if (const auto parsed = parseCTestLine(line.text); parsed && isOwn(*parsed)) {
            readTest(*parsed, line);
            return Claim::Own;
        } else if (const auto summary = parseCTestSummary(line.text); summary && isOwn(*summary)) {
            m_entries.settle();
            m_summary = summary;
            m_testSeen = true;
            return Claim::Own;
        } else if (leads(line.text, u"Unable to find ") ||
                   leads(line.text, u"Failed test dependencies: ")) {
            m_whyNotRun = line.text;
        }
        return m_entries.readAfterEnd(line) ? Claim::Own : Claim::Other;
    }

    bool readVerbose(const LogLine& line) {
        const auto [number, length] = verbosePrefix(line.text);
        if (number == 0) {
            return false;
        }
        const LogLine bare{line.text.sliced(length), line.begin, line.end};
        const bool known = m_entries.isRunning(number);
        m_verbose = m_verbose || (!m_entries.isAfterFailure() &&
                                  (m_headless || (known && bare.text.contains(u" command: "))));
        if (!m_verbose || !(known || m_headless)) {
            return false;
        }
        m_entries.readVerbose(number, bare);
        return true;
    }

    /// A Windows code or a regular expression breaks a result's line before its time.
    bool continueResult(const LogLine& line) {
        constexpr qsizetype longest = 4000;
        if (!m_broken) {
            return false;
        }
        const bool interrupted = parseCTestLine(line.text) || parseCTestSummary(line.text);
        if (!interrupted) {
            m_broken->outcome += ' ' + line.text;
        }
        if (interrupted || line.text.endsWith(u" sec") || m_broken->outcome.size() > longest) {
            endResult();
        }
        return !interrupted;
    }

    void endResult() {
        if (const std::optional<CTestLine> result = std::exchange(m_broken, std::nullopt)) {
            m_entries.end(*result, m_where, std::exchange(m_whyNotRun, {}));
        }
    }

    void readTest(const CTestLine& parsed, const LogLine& line) {
        m_testSeen = true;
        m_nested.clear();
        m_progress = m_progress || parsed.kind == CTestLine::Kind::Progress;
        if (parsed.index > 0) {
            m_count = {parsed.index, parsed.total};
        }
        if (parsed.kind != CTestLine::Kind::Result) {
            m_entries.settle();
            m_entries.start(parsed.number, parsed.name);
            return;
        }
        if (m_progress) { // The name of a signal may have been printed onto its first line.
            m_entries.start(parsed.number, parsed.name);
        }
        m_broken = parsed;
        m_where = spanOf(line);
        if (parsed.outcome.endsWith(u" sec")) {
            endResult();
        }
    }

    bool isOwn(const CTestLine& line) {
        const bool fits = line.index == 0 || m_count.total == 0 || m_count.total == line.total;
        if (m_nested.empty()) {
            if (line.kind == CTestLine::Kind::Start || !m_entries.isAfterFailure()) {
                return true;
            }
            return fits && (m_progress || m_entries.isRunning(line.number) || m_headless);
        }
        if (line.kind != CTestLine::Kind::Result || line.index == 0) {
            return false;
        }
        if (m_nested.back().expects(line)) {
            m_nested.back() = {line.index, line.total};
            return false;
        }
        return m_count.expects(line); // The inner run was killed, or its output cut.
    }

    bool isOwn(const CTestSummary& summary) {
        if (!m_nested.empty()) {
            const Count inner = m_nested.back();
            if (inner.done == inner.total || summary.total == inner.done) {
                leaveNested();
                return false;
            }
        }
        return !m_entries.isAfterFailure() || summary.failed > 0;
    }

    void leaveNested() {
        if (!m_nested.empty()) {
            m_nested.pop_back();
        }
    }

    /// Its complaints go to stderr, and a CI system may put them anywhere among these lines.
    Claim readClosing(const QString& text) {
        constexpr int mostStrangers = 10;
        constexpr int mostLabels = 10000;
        if (leads(text, ctestOpening)) {
            return Claim::After;
        }
        if (leads(text, u"Total Test time (real) =")) {
            m_timeSeen = true;
            m_strangers = 0;
        } else if (text == ctestFailedList || text == u"The following tests did not run:") {
            m_timeSeen = true;
            m_inFailedList = text == ctestFailedList;
        } else if (const auto listed = m_timeSeen ? parseCTestListed(text) : std::nullopt) {
            m_listed += m_inFailedList ? 1 : 0;
            m_entries.overrule(*listed);
        } else if (!text.trimmed().isEmpty() && text.trimmed() != u")") {
            const bool awaited = !m_summary || m_listed < m_summary->failed;
            const int most = !m_timeSeen ? mostLabels : awaited ? mostStrangers : 0;
            return ++m_strangers > most ? Claim::After : Claim::Other;
        }
        return Claim::Own;
    }

    bool end() override {
        endResult();
        return m_entries.finish(m_summary, m_progress);
    }

    CTestEntries m_entries;
    bool m_begun = false;
    bool m_headless = false;
    bool m_testSeen = false;
    bool m_verbose = false;
    bool m_progress = false;
    qsizetype m_margin = 0;
    Count m_count;
    std::vector<Count> m_nested;
    std::optional<CTestLine> m_broken;
    LogSpan m_where;
    QString m_whyNotRun;
    std::optional<CTestSummary> m_summary;
    bool m_timeSeen = false;
    bool m_inFailedList = false;
    int m_listed = 0;
    int m_strangers = 0;
};

} // namespace

Runner ctestRunner() {
    return {[](const QString& text) {
                return leads(text, ctestOpening) || leads(text, u"  Test project ");
            },
            [](const QString& text, const RecentLines&) {
                const std::optional<CTestLine> line = parseCTestLine(text);
                return (line && (line->kind != CTestLine::Kind::Start || text[0] == ' ')) ||
                       parseCTestSummary(text) || text == ctestFailedList;
            },
            readingOf<CTestReading>, true};
}

} // namespace shakedown::consoles
