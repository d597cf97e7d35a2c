#include "ci/consoles/entry_output.h"

#include "formats/failure_text.h"
#include "model/text.h"

namespace shakedown::consoles {
namespace {

/// Catch2 wraps a long name, and where it had a space cannot always be told.
bool differOnlyInSpaces(QString one, QString other) {
    return one.remove(' ') == other.remove(' ');
}

} // namespace

EntryOutput::EntryOutput()
    : m_console(
          Console::Of::Entry, [this](SeenTest&& test) { keep(std::move(test)); },
          [this](const ShuffleSeed& seed) { noteSeed(seed); }) {}

void EntryOutput::read(const LogLine& line) {
    m_span.begin = m_span.end == LogSpan::toEnd ? line.begin : m_span.begin;
    m_span.end = line.end;
    m_console.read(line);
}

void EntryOutput::noteSeed(const ShuffleSeed& seed) {
    constexpr qsizetype most = 10;
    if (m_seeds.size() < most) {
        m_seeds << seed;
    }
}

void EntryOutput::keep(SeenTest&& test) {
    m_framework = test.framework;
    if (test.standsFor > 0 && test.failed()) {
        return;
    }
    if (m_weight < (test.failed() ? 3 : 2) * mostHeld) {
        m_weight += weightOf(test);
        m_cases.push_back(std::move(test));
    } else {
        ++m_leftOut;
    }
}

std::vector<SeenTest> EntryOutput::judged(TestResult verdict, const Surroundings& around) {
    m_console.finish();
    const QString entry = verdict.id.name;
    const bool failed = verdict.status == Status::Failed;
    const bool caseFailed = std::ranges::any_of(m_cases, &SeenTest::failed);
    std::vector<SeenTest> tests;
    tests.reserve(m_cases.size() + 1);
    QHash<QString, std::size_t> places; // A program may run its cases several times.
    for (SeenTest& test : m_cases) {
        TestResult& result = test.result;
        if (test.framework == Framework::Catch2 && differOnlyInSpaces(result.id.name, entry)) {
            result.id.name = entry;
        }
        if (verdict.status == Status::Skipped || (caseFailed && !failed) ||
            (test.standsFor > 0 && !caseFailed) || (result.id.name == entry && !test.failed())) {
            continue;
        }
        result.id.entry = entry;
        const bool stopped = verdict.reason == Reason::Timeout || verdict.reason == Reason::Crash;
        if (result.reason == Reason::Incomplete && stopped) {
            result.reason = verdict.reason;
            result.failure.message =
                result.failure.file.isEmpty() ? verdict.failure.message : result.failure.message;
        }
        if (const auto place = places.constFind(result.id.name); place == places.constEnd()) {
            places.insert(result.id.name, tests.size());
            tests.push_back(std::move(test));
        } else if (!tests[*place].failed()) {
            tests[*place] = std::move(test);
        }
    }
    if (!failed || !caseFailed) {
        tests.push_back(itself(std::move(verdict)));
    }
    if (m_leftOut > 0) {
        tests.back().result.caveat = counted(m_leftOut, "%1 more case of this program is left out",
                                             "%1 more cases of this program are left out");
    }
    for (const ShuffleSeed& seed : failed ? m_seeds : QList<ShuffleSeed>()) {
        around.seed({seed.framework, entry, seed.seed});
    }
    return tests;
}

SeenTest EntryOutput::itself(TestResult verdict) const {
    SeenTest test{.result = std::move(verdict), .framework = m_framework};
    TestResult& result = test.result;
    result.id.entry = result.id.name;
    result.output = m_span.end == LogSpan::toEnd ? result.output : m_span;
    if (result.status == Status::Passed && m_console.cutShort() && result.caveat.isEmpty()) {
        result.caveat = tr("It passed, but its cases did not reach their summary");
    }
    if (result.status != Status::Failed) {
        return test;
    }
    const QStringList lines = m_console.recent().since(0);
    test.printed = printedFrom(lines);
    // A framework's banners and case names would be taken for the message.
    Failure found = m_cases.empty() ? findFailure(lines) : Failure();
    if (!found.message.isEmpty()) {
        if (result.reason != Reason::ExitCode) {
            found.message = (result.failure.message + '\n' + found.message).trimmed();
        }
        result.failure = found;
    }
    return test;
}

TestResult verdictOn(const QString& name, Status status, Reason reason, const QString& message) {
    if (reason == Reason::None && status != Status::Passed) {
        reason = status == Status::Failed ? Reason::ExitCode : Reason::Requested;
    }
    return {.id = {.name = name},
            .status = status,
            .reason = reason,
            .failure = {.message = status == Status::Passed ? QString() : message},
            .output = {.end = 0}};
}

TestResult cutOffVerdict(const QString& name) {
    return verdictOn(name, Status::Failed, Reason::Incomplete,
                     tr("The output ends before this test does"));
}

} // namespace shakedown::consoles
