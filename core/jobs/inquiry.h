// The findings of one triage as they grow, and the measure of its experiments.
#pragma once

#include "jobs/trials.h"

namespace shakedown {

constexpr qsizetype mostTriagedTests = 50;

/// One test that has failed, with the conditions under which it did.
struct Lead {
    TestId test;
    TrialSetup failedUnder;
};

class Inquiry {
public:
    /// `mostTries` is the user's number, or 0 to fit it to the time that a test takes.
    Inquiry(EventSink report, int mostTries, const Run& run);

    /// Whether all tests are quick enough to be run on a mere chance that it tells something.
    [[nodiscard]] bool affordsSuite() const { return m_suiteSeconds <= 60; }

    /// Enough to see a test fail that does so now and then.
    [[nodiscard]] Tries many() const;
    /// Enough to see that a result repeats. It stops at the first that is not `expected`.
    [[nodiscard]] static Tries confirming(Status expected);

    /// Runs an experiment on the test and adds it to its finding.
    Experiment perform(const TestId& test, Trials& trials, const QString& title,
                       const TrialSetup& setup, const Tries& tries,
                       QList<Status>* history = nullptr);
    void add(const TestId& test, const Experiment& experiment);
    void conclude(const TestId& test, Origin origin, const QString& detail);

    TestFinding& finding(const TestId& test);
    void show(const QString& activity) const;
    void note(const Diagnosis& diagnosis) const { m_report(Note{StageName::Triage, diagnosis}); }
    void expect(qsizetype tests) { m_total = std::max(m_total, tests); }

private:
    EventSink m_report;
    int m_mostTries;
    double m_suiteSeconds = 0;
    QHash<TestId, TestFinding> m_findings;
    qsizetype m_total = 0;
    qsizetype m_concluded = 0;
};

/// Of an experiment with Trials::companyOf().
QString companyTitle(bool wholeSuite);

/// Time zones and locales to try, each as the variables that choose it.
QList<Variables> environmentsToTry(const std::stop_token& stop);

/// "the time zone UTC+14 (TZ=LIN-14)".
QString titleOfEnvironment(const Variables& environment);

} // namespace shakedown
