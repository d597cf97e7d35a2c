#include "ci/logs/job_log.h"

#include <QRegularExpression>

namespace shakedown::cilog {
namespace {

constexpr qsizetype mostWords = 20;
constexpr qsizetype longestWords = 500;

/// Such scripts are run after a failure, and fail for want of what was never made.
bool onlyReports(const QStringList& script) {
    static const QRegularExpression reporting(
        R"(^\s*(?:sudo )?(?:cat|tail|ls|find|type|rm|cp|mv|tar|zip|7z|lcov|gcovr|genhtml|codecov|)"
        R"(coveralls|ccache|sccache|coredumpctl|Get-Content|exit|docker (?:logs|rm|stop|cp))\b)");
    static const QRegularExpression idle(R"(^\s*(?:#|(?:cd|echo|set)\b|$))");
    return !script.isEmpty() && std::ranges::all_of(script, [](const QString& line) {
        return line.contains(reporting) || line.contains(idle);
    });
}

} // namespace

JobLog::JobLog(Allowance& allowance)
    : m_allowance(allowance), m_reader({[this](SeenTest test) { keep(std::move(test)); },
                                        [this](SeenMessage error) {
                                            m_now.errors.push_back(std::move(error));
                                        }}) {}

int JobLog::Record::weight() const {
    if (testFailed || !errors.empty()) {
        return 2;
    }
    return step.isAction || step.isAftermath || onlyReports(step.script) ? 0 : 1;
}

void JobLog::beginStep(LoggedStep step) {
    endStep();
    m_now.step = std::move(step);
}

void JobLog::read(QStringView output) {
    const LogLine line{output.toString(), m_position, m_position + output.size() + 1};
    m_position = line.end;
    if (!output.isEmpty()) {
        m_now.hasOutput = true;
        m_lines.add(output.size() > longestWords ? LogLine{line.text.first(longestWords)} : line);
    }
    m_reader.read(line);
}

void JobLog::addVariable(const QString& name, const QString& value) {
    constexpr qsizetype most = 500;
    constexpr qsizetype longest = 4000;
    if (m_now.step.environment.size() < most && name.size() + value.size() <= longest &&
        !looksSecret(name, value)) {
        m_now.step.environment.insert(name, value);
    }
}

void JobLog::keep(SeenTest test) {
    m_now.testFailed =
        m_now.testFailed || (test.failed() && test.result.reason != Reason::NotStarted);
    if (m_allowance.admits(test, m_leftOut)) {
        m_evidence.tests.push_back(std::move(test));
    }
}

void JobLog::failStep(const QString& words, bool mayBeAllowed) {
    m_evidence.jobFailed = true;
    m_now.failed = true;
    m_now.mayBeAllowed = mayBeAllowed;
    if (!words.isEmpty()) {
        m_lines.add({words.left(longestWords)});
    }
}

void JobLog::failJob(const QString& words) {
    m_evidence.jobFailed = true;
    endStep();
    if (!m_cause) {
        m_cause = m_lastWorker.value_or(Record());
        m_cause->words << words.left(longestWords);
    }
}

// A log does not say whether a step had `continue-on-error`, nor whether the next had `always()`.
bool JobLog::displacesCause(const Record& later) const {
    if (!m_cause) {
        return true;
    }
    const int before = m_cause->weight();
    const int now = later.weight();
    return m_cause->mayBeAllowed &&
           (now > before || (now == before && (now == 1 || (now == 2 && m_wentOn))));
}

void JobLog::endStep() {
    m_reader.finish();
    for (; m_firstTestOfStep < m_evidence.tests.size(); ++m_firstTestOfStep) {
        m_evidence.tests[m_firstTestOfStep].step = m_now.step.name;
    }
    Record ended = std::exchange(m_now, {});
    for (int steps = 0; steps < std::min<int>(m_lines.size(), mostWords); ++steps) {
        ended.words.prepend(m_lines.back(steps).text);
    }
    m_lines = {};
    if (ended.failed && displacesCause(ended)) {
        m_cause = ended;
        m_wentOn = false;
    } else if (!ended.failed && !ended.step.script.isEmpty() && ended.weight() > 0) {
        m_wentOn = true;
    }
    if (!ended.step.isAftermath && (ended.hasOutput || !ended.step.script.isEmpty())) {
        m_lastWorker = std::move(ended);
    }
}

CiEvidence JobLog::finish() {
    endStep();
    CiReport& report = m_evidence.report;
    if (m_cause) {
        report.failedStep = m_cause->step.name;
        report.failedScript = m_cause->step.script;
        report.environment = m_cause->step.environment;
    }
    // In a step that passed, an error is one that a configure check or a test set out to get.
    const bool open = !m_ended || report.provider == CiProvider::Unknown;
    if (const std::optional<Record>& told = m_cause || !open ? m_cause : m_lastWorker) {
        m_evidence.errors = told->errors;
        if (!told->errors.empty() && !told->testFailed) {
            report.lastWords = told->errors.front().printed.split('\n').mid(0, mostWords);
        } else if (m_cause || told->testFailed) {
            report.lastWords = told->words;
        }
    }
    report.facts = overlaid(m_reader.facts(), report.facts);
    report.seeds = m_reader.seeds();
    report.cutShort = m_reader.cutShort() ||
                      (report.provider != CiProvider::Unknown && !m_ended && !m_evidence.jobFailed);
    m_evidence.fromLog = true;
    m_evidence.problems = m_leftOut.problems();
    return std::move(m_evidence);
}

} // namespace shakedown::cilog
