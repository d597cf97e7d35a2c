#include "ci/consoles/ctest_entries.h"

#include "ci/consoles/seeds.h"
#include "model/text.h"

namespace shakedown::consoles {
namespace {

constexpr std::size_t mostRunning = 100000;
constexpr int mostOpenOutputs = 256;
constexpr qsizetype mostAttempts = 100;

} // namespace

void CTestEntries::start(int number, const QString& name) {
    if (m_running.size() < mostRunning) {
        m_running[number].name = name;
    }
}

void CTestEntries::readVerbose(int number, const LogLine& line) {
    if (!isRunning(number)) {
        start(number, {});
    }
    const auto found = m_running.find(number);
    if (found == m_running.end() || (!found->second.output && m_openOutputs == mostOpenOutputs)) {
        return;
    }
    Running& test = found->second;
    if (!test.output) {
        ++m_openOutputs;
        test.output = std::make_unique<EntryOutput>();
        test.inPreamble = line.text.contains(u" command: ");
        if (const std::optional<ShuffleSeed> seed = seedIn(line.text); seed && test.inPreamble) {
            test.output->noteSeed(*seed);
        }
    }
    if (test.inPreamble) {
        test.inPreamble = !line.text.startsWith(u"Test timeout ");
    } else {
        test.output->read(line);
    }
}

void CTestEntries::end(const CTestLine& result, const LogSpan& where, const QString& whyNotRun) {
    settle();
    Running test;
    if (auto node = m_running.extract(result.number)) {
        test = std::move(node.mapped());
    }
    // A result's line may have the name cut to a width.
    TestResult verdict =
        ctestVerdict(test.name.isEmpty() ? result.name : test.name, result.outcome);
    verdict.output = where;
    if (verdict.reason == Reason::NotStarted && !whyNotRun.isEmpty()) {
        verdict.failure.message = whyNotRun;
    }
    const bool verbose = test.output != nullptr;
    m_openOutputs -= verbose ? 1 : 0;
    m_ended = {result.number, std::move(verdict), std::move(test.output), verbose,
               result.index > 0};
    if (isAfterFailure()) {
        m_inDoubt = true;
    } else {
        settle();
    }
}

bool CTestEntries::isAfterFailure() const {
    return m_ended && m_ended->verdict.status == Status::Failed;
}

bool CTestEntries::readAfterEnd(const LogLine& line) {
    if (!isAfterFailure()) {
        return false;
    }
    if (!m_ended->verbose) {
        if (!m_ended->output) {
            m_ended->output = std::make_unique<EntryOutput>();
        }
        m_ended->output->read(line);
    }
    return true;
}

void CTestEntries::settle() {
    std::optional<Ended> ended = std::exchange(m_ended, std::nullopt);
    if (!ended) {
        return;
    }
    TestResult& verdict = ended->verdict;
    if (const auto earlier = m_held.find(ended->number); earlier != m_held.end()) {
        const auto attemptOf = [](const TestResult& one) {
            return Attempt{one.status, one.reason, one.seconds, one.output};
        };
        const TestResult& before = earlier->second.verdict;
        verdict.attempts = before.attempts.isEmpty() ? QList{attemptOf(before)}
                                                     : before.attempts.mid(0, mostAttempts - 1);
        verdict.attempts << attemptOf(verdict);
        if (verdict.status == Status::Passed && before.status == Status::Failed) {
            verdict.caveat = tr("It passed only when CTest ran it again");
        }
    }
    const bool final = verdict.status == Status::Passed && ended->numbered && !m_inDoubt;
    hold(ended->number, std::move(verdict), ended->output.get());
    if (final) {
        deliver(ended->number, m_held.extract(ended->number).mapped());
    }
}

void CTestEntries::hold(int number, TestResult verdict, EntryOutput* output) {
    if (m_weight > 2 * mostHeld) {
        deliverHeld();
    }
    std::vector<SeenTest> tests =
        output ? output->judged(verdict, m_around) : EntryOutput().judged(verdict, m_around);
    for (const SeenTest& test : tests) {
        m_weight += weightOf(test);
    }
    m_held[number] = {std::move(verdict), std::move(tests)};
}

void CTestEntries::overrule(const CTestLine& listed) {
    TestResult verdict = ctestVerdict(listed.name, listed.outcome);
    const auto held = m_held.find(listed.number);
    const bool agrees = held != m_held.end() && held->second.verdict.status == verdict.status;
    if (!agrees && !m_told.contains(listed.number)) {
        auto running = m_running.extract(listed.number);
        hold(listed.number, std::move(verdict), running ? running.mapped().output.get() : nullptr);
    }
}

bool CTestEntries::finish(const std::optional<CTestSummary>& summary, bool silentPasses) {
    settle();
    deliverHeld();
    const auto addsUp = [&] {
        return summary && m_counted.failed == summary->failed && m_counted.total == summary->total;
    };
    if (addsUp()) {
        return true; // What still seems to run is something that a test printed.
    }
    const bool passed = summary && silentPasses && m_counted.failed == summary->failed;
    for (auto& [number, test] : m_running) {
        if (test.name.isEmpty() || m_told.contains(number)) {
            continue;
        }
        if (passed) {
            hold(number, verdictOn(test.name, Status::Passed), nullptr);
        } else if (!summary && !silentPasses) {
            hold(number, cutOffVerdict(test.name), test.output.get());
        }
    }
    deliverHeld();
    return addsUp();
}

void CTestEntries::deliverHeld() {
    for (auto& [number, held] : m_held) {
        deliver(number, held);
    }
    m_held.clear();
    m_weight = 0;
}

void CTestEntries::deliver(int number, Held& held) {
    m_counted.failed += held.verdict.status == Status::Failed ? 1 : 0;
    m_counted.total += held.verdict.reason == Reason::Disabled ? 0 : 1;
    if (held.verdict.status != Status::Passed && m_told.size() < qsizetype(mostRunning)) {
        m_told.insert(number);
    }
    for (SeenTest& test : held.tests) {
        m_weight -= weightOf(test);
        test.folder = m_folder;
        m_around.test(std::move(test));
    }
}

} // namespace shakedown::consoles
