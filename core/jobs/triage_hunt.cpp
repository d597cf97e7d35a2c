#include "jobs/triage_hunt.h"

#include "model/text.h"
#include "perf/comparison.h"

#include <QRandomGenerator>

namespace shakedown {

QList<Lead> Hunt::attempt(Trials& trials, const QString& title, const TrialSetup& setup,
                          const Tries& tries) {
    QList<Lead> leads;
    Experiment experiment{.title = title};
    const double deadline = steadySeconds() + secondsForAnExperiment;
    while (!isOver() && experiment.tries < tries.most &&
           (experiment.tries < tries.fewest || steadySeconds() < deadline)) {
        m_inquiry.show(tries.most == 1 ? title
                                       : tr("%1, try %2").arg(title).arg(experiment.tries + 1));
        const Run seen = trials.run(setup);
        ++experiment.tries;
        for (const TestResult& result : seen.tests) {
            if (result.status != Status::Failed || m_caught.contains(result.id) ||
                m_caught.size() == mostTriagedTests ||
                (!m_watched.removeOne(result.id) && !m_anyTest)) {
                continue;
            }
            m_caught << result.id;
            m_inquiry.finding(result.id).experiments += m_passed;
            m_inquiry.add(
                result.id,
                {.title = title, .failed = 1, .tries = experiment.tries, .output = result.output});
            leads << Lead{result.id, setup};
            leads.last().failedUnder.fresh = true;
        }
    }
    if (experiment.tries > 0) {
        m_passed << experiment;
    }
    return leads;
}

void Hunt::skip(const QString& title, const QString& why) {
    m_passed << Experiment{.title = title, .remark = why};
}

QList<Lead> Hunt::vary(Trials& trials, const TrialSetup& suite, const std::stop_token& stop) {
    constexpr int shuffles = 3;
    constexpr int manyJobs = 8;
    const TrialSetup own = m_anyTest ? suite : TrialSetup{.tests = m_watched};
    TrialSetup setup = own;
    // Several tests would trip over each other's files from the try before, which no run does.
    setup.fresh = setup.tests.size() > 1;
    QList<Lead> leads = attempt(trials, m_anyTest ? tr("Again, as it was run") : tr("Again"), setup,
                                m_inquiry.many());
    for (const Variables& environment : environmentsToTry(stop)) {
        setup = own;
        setup.environment = environment;
        leads += attempt(trials, tr("With %1").arg(titleOfEnvironment(environment)), setup, {});
    }
    setup = {.tests = trials.entriesFor({})};
    if (m_anyTest) {
        setup.tests.removeIf([&suite](const TestId& test) { return !suite.tests.contains(test); });
    }
    leads += attempt(trials, tr("In the project's order, one at a time"), setup, {});
    const QList<TestId> declared = setup.tests;
    std::ranges::reverse(setup.tests);
    leads += attempt(trials, tr("In the reverse order"), setup, {});
    for (setup.seed = 1; setup.seed <= shuffles; ++setup.seed) {
        std::ranges::shuffle(setup.tests, QRandomGenerator(static_cast<quint32>(setup.seed)));
        leads += attempt(trials, tr("In shuffled order %1").arg(setup.seed), setup, {});
    }
    if (declared.size() > 1) {
        setup = {.tests = declared, .jobs = std::max(suite.jobs, manyJobs)};
        leads += attempt(trials, tr("With %1 tests at a time").arg(setup.jobs), setup, {5, 1});
    }
    return leads;
}

void Hunt::giveUp() {
    if (m_anyTest && m_caught.isEmpty()) {
        QStringList counts;
        for (const Experiment& experiment : std::as_const(m_passed)) {
            counts << experiment.title + ": " + countOf(experiment);
        }
        m_inquiry.note({.code = "nothing-fails",
                        .summary = tr("No experiment made a test fail."),
                        .evidence = counts});
    }
    for (const TestId& test : m_anyTest ? QList<TestId>() : m_watched) {
        m_inquiry.finding(test).experiments += m_passed;
        m_inquiry.conclude(test, Origin::Unexplained,
                           tr("No experiment made it fail on this machine."));
    }
}

} // namespace shakedown
