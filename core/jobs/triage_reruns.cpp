#include "jobs/triage_reruns.h"

#include "diagnose/halving.h"
#include "model/text.h"

namespace shakedown {
namespace {

QString namesOfTests(const QList<TestId>& tests) {
    QStringList names;
    for (const TestId& test : tests) {
        names << test.name;
    }
    return clipped(names.join(tr(" and ")), 300);
}

class Reruns {
public:
    Reruns(Inquiry& inquiry, Trials& trials, const Lead& lead)
        : m_inquiry(inquiry), m_trials(trials), m_test(lead.test), m_suite(lead.failedUnder),
          m_alone{.tests = {lead.test}, .environment = lead.failedUnder.environment} {}

    bool run(const std::stop_token& stop) {
        // With what each try leaves to the next, as when a person repeats it.
        TrialSetup inARow = m_alone;
        inARow.fresh = false;
        QList<Status> history;
        const QString title =
            m_alone.environment.isEmpty()
                ? tr("Alone")
                : tr("Alone, with %1").arg(titleOfEnvironment(m_alone.environment));
        const Experiment alone = perform(title, inARow, m_inquiry.many(), &history);
        if (alone.tries == 0) {
            return conclude(Origin::Unexplained, tr("It does not run when it is asked for alone."));
        }
        if (alone.alwaysFails()) {
            return tryEnvironments(stop) || tryDeclaredOrder();
        }
        m_spoilsItself = alone.tries > 2 && history.lastIndexOf(Status::Passed) == 0 &&
                         perform(tr("Alone, without the files that it left"), m_alone,
                                 Inquiry::confirming(Status::Passed))
                             .alwaysPasses();
        if (alone.failed > 0 && !m_spoilsItself) {
            return conclude(Origin::Flaky,
                            tr("It failed %1 of %2 times when run alone, with nothing changed.")
                                .arg(alone.failed)
                                .arg(alone.tries));
        }
        const TrialSetup asRun = upToIt(m_suite);
        const TrialSetup declared = m_trials.companyOf(m_test, m_inquiry.affordsSuite());
        return tryOrder(tr("After the others, one at a time"), asRun) || tryParallel() ||
               (declared != asRun && tryOrder(companyTitle(m_inquiry.affordsSuite()), declared)) ||
               concludeOnCounts();
    }

private:
    Experiment perform(const QString& title, const TrialSetup& setup, const Tries& tries,
                       QList<Status>* history = nullptr) {
        return m_inquiry.perform(m_test, m_trials, title, setup, tries, history);
    }

    bool conclude(Origin origin, const QString& detail) {
        m_inquiry.conclude(m_test, origin, detail);
        return true;
    }

    bool tryEnvironments(const std::stop_token& stop) {
        const bool changed = !m_alone.environment.isEmpty();
        for (const Variables& environment :
             changed ? QList{Variables()} : environmentsToTry(stop)) {
            const QString name =
                changed ? tr("this machine's own") : titleOfEnvironment(environment);
            if (perform(tr("Alone, with %1").arg(name),
                        {.tests = {m_test}, .environment = environment, .overrides = true},
                        Inquiry::confirming(Status::Passed))
                    .alwaysPasses()) {
                // A few passes in a row could be luck.
                if (!perform(tr("Alone, as before"), m_alone, Inquiry::confirming(Status::Failed))
                         .alwaysFails()) {
                    return concludeOnCounts();
                }
                return conclude(Origin::Environment,
                                changed
                                    ? tr("It fails with %1, and passes with this machine's own.")
                                          .arg(titleOfEnvironment(m_alone.environment))
                                    : tr("It fails as it was run, and passes with %1.").arg(name));
            }
        }
        return false;
    }

    /// The fewest of the tests that ran before it under `setup` with which it still ends as
    /// `status`.
    QList<TestId> thoseThatMatter(TrialSetup setup, Status status) {
        QList<TestId> before;
        for (const TestResult& result : m_trials.sharedRun(setup, 0).tests) {
            if (result.id == m_test ||
                (m_test.name == m_test.entry && result.id.entry == m_test.entry)) {
                break;
            }
            if (result.status != Status::Skipped) {
                before << result.id;
            }
        }
        Experiment halving{.title = counted(before.size(), "Halving the 1 test before it",
                                            "Halving the %1 tests before it")};
        const QList<TestId> found = fewestThatSuffice(before, [&](const QList<TestId>& some) {
            m_inquiry.show(
                tr("After %1 of the tests before it: %2").arg(some.size()).arg(m_test.name));
            setup.tests = some + QList{m_test};
            const std::optional<Status> outcome = outcomeOf(m_trials.run(setup), m_test);
            ++halving.tries;
            halving.failed += outcome == Status::Failed ? 1 : 0;
            return outcome == status;
        });
        if (halving.tries > 0) {
            m_inquiry.add(m_test, halving);
        }
        setup.tests = found + QList{m_test};
        const Experiment check = perform(tr("After only %1").arg(namesOfTests(found)), setup,
                                         Inquiry::confirming(status));
        return (status == Status::Failed ? check.alwaysFails() : check.alwaysPasses())
                   ? found
                   : QList<TestId>();
    }

    /// What comes after it cannot matter when they run one at a time.
    [[nodiscard]] TrialSetup upToIt(TrialSetup setup) const {
        setup.jobs = 1;
        const auto own = std::ranges::find(setup.tests, m_test.entry, &TestId::entry);
        setup.tests.erase(own == setup.tests.end() ? own : own + 1, setup.tests.end());
        return setup;
    }

    bool tryOrder(const QString& title, const TrialSetup& serial) {
        if (serial.tests == m_alone.tests ||
            !perform(title, serial, {3, 2, Status::Passed}).alwaysFails()) {
            return false;
        }
        const QList<TestId> polluters = thoseThatMatter(serial, Status::Failed);
        if (polluters.isEmpty() ||
            !perform(tr("Alone again"), m_alone, Inquiry::confirming(Status::Passed))
                 .alwaysPasses()) {
            return false;
        }
        m_inquiry.finding(m_test).polluters = polluters;
        return conclude(Origin::OrderDependent,
                        tr("It fails after %1, and passes alone.").arg(namesOfTests(polluters)));
    }

    /// A test that leans on another fails alone, and whenever that one comes later.
    bool tryDeclaredOrder() {
        const QString title = companyTitle(m_inquiry.affordsSuite());
        const TrialSetup declared = m_trials.companyOf(m_test, m_inquiry.affordsSuite());
        if (declared.tests == m_alone.tests) {
            return false;
        }
        if (!perform(title, declared, {3, 2, Status::Failed}).alwaysPasses()) {
            return false;
        }
        const QList<TestId> needed = thoseThatMatter(declared, Status::Passed);
        return !needed.isEmpty() &&
               conclude(Origin::OrderDependent,
                        tr("It passes only after %1, and fails alone.").arg(namesOfTests(needed)));
    }

    bool tryParallel() {
        if (m_suite.jobs < 2 || m_suite.tests.size() < 2) {
            return false;
        }
        const Experiment parallel =
            perform(tr("With the others, %1 at a time").arg(m_suite.jobs), m_suite, {10, 3});
        // One failure could as well be that of a test which fails now and then.
        if (parallel.failed < 2) {
            return false;
        }
        const Experiment serial =
            perform(tr("After the others, one at a time, as often"), upToIt(m_suite),
                    {parallel.tries, parallel.tries, Status::Failed});
        return serial.alwaysPasses() &&
               conclude(Origin::ParallelOnly,
                        tr("It failed %1 of %2 times with %3 tests at a time, and never one at a "
                           "time. Look for a file, port or device that it shares.")
                            .arg(parallel.failed)
                            .arg(parallel.tries)
                            .arg(m_suite.jobs));
    }

    bool concludeOnCounts() {
        if (m_spoilsItself) {
            m_inquiry.finding(m_test).polluters = {m_test};
            return conclude(Origin::OrderDependent,
                            tr("It passes once, and then fails on files that it left behind."));
        }
        int failed = 0;
        int tries = 0;
        for (const Experiment& experiment : std::as_const(m_inquiry.finding(m_test).experiments)) {
            failed += experiment.failed;
            tries += experiment.tries;
        }
        return conclude(
            Origin::Flaky,
            tr("It failed %1 of %2 times in all, and no order or company makes it fail every time.")
                .arg(failed)
                .arg(tries));
    }

    Inquiry& m_inquiry;
    Trials& m_trials;
    TestId m_test;
    TrialSetup m_suite;
    TrialSetup m_alone;
    bool m_spoilsItself = false;
};

} // namespace

bool explainByReruns(Inquiry& inquiry, Trials& trials, const Lead& lead,
                     const std::stop_token& stop) {
    return Reruns(inquiry, trials, lead).run(stop);
}

} // namespace shakedown
