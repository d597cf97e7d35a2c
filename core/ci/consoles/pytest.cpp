// pytest: its lines under -v and xdist, its tracebacks, and its short summary.
#include "ci/consoles/pytest_sections.h"
#include "ci/consoles/runner.h"
#include "formats/failure_text.h"
#include "model/text.h"

namespace shakedown::consoles {
namespace {

/// The words in a line such as "=== FAILURES ===".
QString pytestBanner(const QString& text) {
    static const QRegularExpression banner("^=+ (.+) =+$");
    return text.startsWith('=') && text.endsWith('=') ? banner.match(text).captured(1) : QString();
}

bool isPytestSummary(const QString& text) {
    static const QRegularExpression summary(
        R"(^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|)"
        R"(errors?|warnings?)(?:, \d+ [a-z -]+)*) in [\d.]+(?:s| seconds)(?: \(.*\))?(?: =+)?$)");
    return !text.isEmpty() && (text[0] == '=' || text[0].isDigit() || leads(text, u"no tests ")) &&
           text.contains(u" in ") && text.contains(summary);
}

bool opensPytest(const QString& text) {
    return text.startsWith('=') && pytestBanner(text) == u"test session starts";
}

class PytestReading : public Reading {
public:
    explicit PytestReading(Surroundings given) : Reading(std::move(given), Framework::Pytest) {}

    Claim read(const LogLine& line) override {
        const bool first = !std::exchange(m_begun, true);
        if (opensPytest(line.text) && !first) {
            if (m_part == Part::Progress) {
                return Claim::After;
            }
            ++m_nested;
        } else if (isPytestSummary(line.text)) {
            if (m_nested == 0) {
                m_summary = line.text;
                return Claim::Last;
            }
            --m_nested;
        } else if (m_nested == 0 && readOwn(line)) {
            return Claim::Own;
        }
        if (m_section) {
            m_section->read(line);
        }
        return Claim::Other;
    }

private:
    enum class Part { Progress, Tracebacks, ShortSummary, Other };

    bool readOwn(const LogLine& line) {
        static const QRegularExpression heading("^_+ (.*[^_ ].*) _+$");
        static const QRegularExpression known(
            "^(?:(FAILURES|ERRORS)|(short test summary info)|PASSES|XFAILURES|XPASSES|"
            "warnings summary.*|slowest.*durations|tests coverage|rerun test summary info)$");
        if (const QString words = pytestBanner(line.text); !words.isEmpty()) {
            const auto match = known.match(words);
            if (match.hasMatch()) {
                endSection();
                m_running.clear();
                m_part = match.capturedLength(1) > 0   ? Part::Tracebacks
                         : match.capturedLength(2) > 0 ? Part::ShortSummary
                                                       : Part::Other;
            }
            return match.hasMatch();
        }
        if (m_part == Part::Tracebacks && line.text.startsWith('_')) {
            const auto match = heading.match(line.text);
            if (match.hasMatch()) {
                endSection();
                m_section.emplace(match.captured(1), line.begin);
            }
            return match.hasMatch();
        }
        return m_part == Part::Progress ? readProgress(line)
                                        : m_part == Part::ShortSummary && readShortSummary(line);
    }

    bool readProgress(const LogLine& line) {
        static const QString id = R"((?<id>[^\s:]+::[^\s\[]+(?:\[.*?\])?))";
        static const QString word = "(?<word>PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN)";
        static const QString tail = R"((?: \((?<why>.*)\))? *(?:\[[ \d/%]+\])?$)";
        static const QRegularExpression plain('^' + id + "(?: <- \\S+)? (?:.*?)??" + word + tail);
        static const QRegularExpression worker(R"(^\[gw\d+\] (?:\[[ \d/%]+\] )?)" + word + ' ' +
                                               id + " *$");
        static const QRegularExpression alone('^' + word + tail);
        static const QRegularExpression begins(R"(^(?=[^\s:]+\.py::))" + id + "(?: |$)");
        const QString& text = line.text;
        const bool named = text.contains(u"::");
        if (!named && m_running.isEmpty()) {
            readDots(text);
            return text.endsWith(u"%]");
        }
        auto match = (!named ? alone : leads(text, u"[gw") ? worker : plain).match(text);
        if (match.hasMatch()) {
            const QString name = named ? match.captured("id") : m_running;
            m_running.clear();
            addOutcome(name, match.captured("word"), match.captured("why"), line);
        } else if (match = begins.match(text); match.hasMatch()) {
            m_running = match.captured("id");
            m_runningFrom = line.begin;
        }
        return match.hasMatch();
    }

    bool readShortSummary(const LogLine& line) {
        static const QRegularExpression listed(
            R"(^(FAILED|ERROR|PASSED) ([^\s\[]+(?:\[.*?\])?)(?: - (.*))?$)");
        const auto match = listed.match(line.text);
        if (match.hasMatch()) {
            addOutcome(match.captured(2), match.captured(1), match.captured(3), line);
        }
        return match.hasMatch();
    }

    void addOutcome(const QString& name, const QString& word, const QString& why,
                    const LogLine& line) {
        TestResult result{.id = {.name = name}, .status = Status::Passed, .output = spanOf(line)};
        if (word == u"FAILED" || word == u"ERROR") {
            result.status = Status::Failed;
            result.reason = Reason::Assertion;
            // The traceback says it better, if there is one.
            m_briefs.insert(m_briefs.size() < mostKept ? name : QString(), why);
        } else if (word == u"SKIPPED" || word == u"XFAIL") {
            result.status = Status::Skipped;
            result.reason = Reason::Requested;
            result.failure.message = why;
        }
        if (word != u"RERUN") {
            add(std::move(result));
        }
    }

    void endSection() {
        if (m_section && m_sectionsWeight < mostHeld) {
            const CaseReport report = m_section->report();
            m_sectionsWeight += weightOf({.result = report.result, .printed = report.printed});
            m_sections[m_section->title()] << report;
        }
        m_section.reset();
    }

    void explainFailures() {
        QStringList failed;
        for (const SeenTest& test : held()) {
            if (test.failed()) {
                failed << test.result.id.name;
            }
        }
        QStringList explained;
        for (const QString& name : std::as_const(failed)) {
            const QString title = PytestSection::titleOf(name);
            if (QList<CaseReport>& reports = m_sections[title]; !reports.isEmpty()) {
                CaseReport report = reports.takeFirst();
                report.result.id.name = name;
                add(report.result, report.printed);
                explained << title;
            } else if (const QString brief = m_briefs.value(name); !brief.isEmpty()) {
                add({.id = {.name = name},
                     .reason = Reason::Assertion,
                     .failure = failureFrom(brief, {}, 0),
                     .output = {.end = 0}});
            }
        }
        for (const QString& title : std::as_const(explained)) {
            m_sections.remove(title); // A test that fails and errs in its tear-down has two.
        }
        for (const QList<CaseReport>& reports : std::as_const(m_sections)) {
            for (CaseReport report : reports) {
                placeInFile(report.result);
                add(report.result, report.printed);
            }
        }
    }

    /// A traceback may begin in another file than the test's, or give an absolute path.
    void placeInFile(TestResult& result) const {
        const QString id = result.id.name;
        const QString guess = id.section("::", 0, 0);
        const auto holdsIt = [&guess](const QString& file) {
            return ('/' + guess).endsWith('/' + file);
        };
        if (const auto file = std::ranges::find_if(m_failingFiles, holdsIt);
            file != m_failingFiles.end()) {
            result.id.name = *file + id.sliced(guess.size());
        } else if (m_failingFiles.size() == 1 && id.contains("::")) {
            result.id.name = m_failingFiles.first() + id.sliced(guess.size());
        } else if (!id.endsWith(".py")) {
            result.caveat = tr("The output does not give this test's full name");
        }
    }

    void readDots(const QString& text) {
        static const QRegularExpression dots(R"(^(?:(\S+\.py) )?([.FEsxX]+) *(?:\[ *\d+%\])?$)");
        const auto match = dots.match(text);
        if (match.hasCaptured(1)) {
            m_file = match.captured(1).replace('\\', '/');
        }
        if ((match.capturedView(2).contains('F') || match.capturedView(2).contains('E')) &&
            !m_file.isEmpty() && m_failingFiles.size() < mostKept &&
            !m_failingFiles.endsWith(m_file)) {
            m_failingFiles << m_file;
        }
    }

    bool end() override {
        endSection();
        explainFailures();
        if (m_summary.isEmpty()) {
            if (!m_running.isEmpty()) {
                const QStringList lines = recent().since(m_runningFrom);
                TestResult result =
                    unfinished(m_running, lines.join('\n').mid(m_running.size()).split('\n'));
                result.output = {.begin = m_runningFrom, .end = recent().back(0).end};
                add(result, printedFrom(lines));
            }
            return false;
        }
        // An error in a tear-down is counted beside the outcome of the same test.
        const int failed = numberBefore(m_summary, "failed");
        const int errors = numberBefore(m_summary, "error");
        const int named = count(Status::Failed);
        const int passed = numberBefore(m_summary, "passed");
        const bool allNamed = count(Status::Passed) > 0 && count(Status::Passed) + errors >= passed;
        return addUpTo(allNamed ? 0 : passed,
                       std::clamp(named, std::max(failed, std::min(errors, 1)), failed + errors));
    }

    static constexpr qsizetype mostKept = 10000;

    bool m_begun = false;
    int m_nested = 0;
    Part m_part = Part::Progress;
    QString m_file;
    QStringList m_failingFiles;
    QString m_running;
    qint64 m_runningFrom = 0;
    std::optional<PytestSection> m_section;
    QMap<QString, QList<CaseReport>> m_sections;
    qsizetype m_sectionsWeight = 0;
    QHash<QString, QString> m_briefs;
    QString m_summary;
};

} // namespace

Runner pytestRunner() {
    return {opensPytest,
            [](const QString& text, const RecentLines&) {
                static const QRegularExpression progress(
                    R"(^(?:\S+\.py )?[.FEsxX]+ +\[ *\d+%\]$|^\S+\.py::.* [A-Z]+ .*\[ *\d+%\]$)");
                const QString words = pytestBanner(text);
                return words == u"FAILURES" || words == u"ERRORS" ||
                       words == u"short test summary info" || isPytestSummary(text) ||
                       (text.back() == ']' && text.endsWith(u"%]") && text.contains(progress));
            },
            readingOf<PytestReading>};
}

} // namespace shakedown::consoles
