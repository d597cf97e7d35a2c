#include "testing/attempts.h"

#include "testing/entry_run.h"

#include <QElapsedTimer>

namespace shakedown {
namespace {

/// Passes one entry's events on, with each result joined to those of earlier attempts. Until
/// `close`, only a result that changes is passed on: each holds every attempt so far.
class AttemptLedger {
public:
    explicit AttemptLedger(const EventSink& report) : m_report(report) {}

    void take(const Event& event) {
        if (const auto* result = std::get_if<TestResult>(&event)) {
            m_current.insert(result->id.name, *result);
            const TestResult earlier = m_earlier.value(result->id.name);
            if (earlier.attempts.isEmpty() || earlier.status != result->status) {
                reportIfChanged(earlier, joined(earlier, *result));
            }
            return;
        }
        m_report(event);
        if (std::holds_alternative<CasesWithdrawn>(event)) {
            m_current.clear();
            close();
        }
    }

    void close() const {
        for (const TestResult& result : m_earlier) {
            m_report(result);
        }
    }

    void endAttempt(const QString& entry, Status status, double seconds) {
        // A failure of the whole program has no row of its own in an attempt that passes.
        if (status == Status::Passed && m_earlier.contains(entry) && !m_current.contains(entry)) {
            take(TestResult{.id = {entry, entry}, .status = status, .seconds = seconds});
        }
        for (const TestResult& result : std::exchange(m_current, {})) {
            m_earlier.insert(result.id.name, joined(m_earlier.value(result.id.name), result));
        }
    }

private:
    void reportIfChanged(const TestResult& earlier, const TestResult& now) const {
        if (earlier.attempts.isEmpty() || earlier.status != now.status ||
            earlier.reason != now.reason) {
            m_report(now);
        }
    }

    /// The first failure is the one shown.
    static TestResult joined(const TestResult& earlier, const TestResult& latest) {
        const bool keep = !earlier.attempts.isEmpty() &&
                          (earlier.status == Status::Failed || latest.status == Status::Skipped);
        TestResult result = keep ? earlier : latest;
        result.attempts = earlier.attempts;
        result.attempts.append({latest.status, latest.reason, latest.seconds, latest.output});
        if (result.status == Status::Failed &&
            std::ranges::count(result.attempts, Status::Passed, &Attempt::status) > 0) {
            result.reason = Reason::Flaky;
        }
        return result;
    }

    const EventSink& m_report;
    QHash<QString, TestResult> m_earlier;
    QHash<QString, TestResult> m_current;
};

EntryOutcome runOnce(const Entry& entry, const TestContext& context, const QString& stem) {
    QElapsedTimer clock;
    clock.start();
    EntryRun run(entry, context, stem);
    const Status status = run.run();
    return {status, static_cast<double>(clock.nsecsElapsed()) / 1e9, run.takeProcess()};
}

} // namespace

EntryOutcome runAttempts(const Entry& entry, const TestContext& context, const QString& stem) {
    const Repetition& repetition = context.repetition;
    if (repetition.times == 1 && repetition.retries == 0) {
        return runOnce(entry, context, stem);
    }
    AttemptLedger ledger(context.report);
    TestContext inner = context;
    inner.report = [&ledger](const Event& event) {
        ledger.take(event);
    };
    bool failed = false;
    bool passed = false;
    for (int attempt = 1, retries = 0;; ++attempt) {
        EntryOutcome outcome = runOnce(entry, inner, stem + QString("-%1").arg(attempt));
        ledger.endAttempt(entry.name, outcome.status, outcome.seconds);
        failed = failed || outcome.status == Status::Failed;
        passed = passed || outcome.status == Status::Passed;
        const bool repeat = attempt < repetition.times && !(repetition.untilFailure && failed);
        const bool retry = !repeat && !passed && retries < repetition.retries;
        retries += retry ? 1 : 0;
        const bool ran = outcome.process && (passed || failed);
        if (!ran || !(repeat || retry)) {
            ledger.close();
            outcome.status = failed ? Status::Failed : (passed ? Status::Passed : Status::Skipped);
            return outcome;
        }
    }
}

} // namespace shakedown
