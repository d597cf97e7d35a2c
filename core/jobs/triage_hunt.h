// Tries to make tests fail that passed: what CI saw may need another order, time zone or company.
#pragma once

#include "jobs/inquiry.h"

namespace shakedown {

class Hunt {
public:
    /// `watched` are the tests of interest. If `anyTest`, so is one that only another build has.
    Hunt(Inquiry& inquiry, QList<TestId> watched, bool anyTest)
        : m_inquiry(inquiry), m_watched(std::move(watched)), m_anyTest(anyTest) {}

    /// Repeats `suite`, then changes its order, jobs and environment, until all have failed.
    QList<Lead> vary(Trials& trials, const TrialSetup& suite, const std::stop_token& stop);

    /// Runs `setup` up to `tries` times. Each test that fails is watched no longer, and gets the
    /// experiments so far as the start of its finding.
    QList<Lead> attempt(Trials& trials, const QString& title, const TrialSetup& setup,
                        const Tries& tries);

    /// For an experiment that could not be made.
    void skip(const QString& title, const QString& why);

    [[nodiscard]] bool isOver() const { return m_watched.isEmpty() && !m_anyTest; }

    /// Says of those that never failed that nothing made them.
    void giveUp();

private:
    Inquiry& m_inquiry;
    QList<TestId> m_watched;
    bool m_anyTest;
    QSet<TestId> m_caught;
    QList<Experiment> m_passed;
};

} // namespace shakedown
