#include "jobs/ci/answers.h"

#include "jobs/ci/likeness.h"
#include "jobs/ci/seen_tests.h"
#include "model/text.h"
#include "model/unique_names.h"

namespace shakedown {
namespace {

using LocalTests = QList<const TestResult*>;

void narrowTests(LocalTests& tests, const std::function<bool(const TestResult*)>& keep) {
    if (std::ranges::any_of(tests, keep)) {
        tests.removeIf(std::not_fn(keep));
    }
}

bool hasFailed(const TestResult* test) {
    return test->status == Status::Failed;
}

qint64 casesIn(const LocalTests& tests) {
    qint64 cases = 0;
    for (const TestResult* test : tests) {
        cases += test->status == Status::Skipped ? 0 : std::max(test->standsFor, 1);
    }
    return cases;
}

/// What ran here in place of a test of CI's.
struct Counterpart {
    const TestResult* test = nullptr;
    bool named = true; ///< Otherwise only the program that should hold it was seen.
};

class TestMatching {
public:
    TestMatching(const Question& question, const Run& run) : m_question(question), m_run(run) {
        for (const TestResult& test : run.tests) {
            m_byName[UniqueNames::withoutNumber(test.id.name)] << &test;
            m_byEntry[entryHere(test)] << &test;
        }
        for (const TestResult& test : question.evidence.tests) {
            m_theirs[test.id.entry] << &test;
            if (test.status == Status::Failed) {
                m_failedSteps << stepOf(test.id);
            }
        }
    }

    [[nodiscard]] FailureAnswer answerFor(const TestResult& ci) const {
        FailureAnswer answer{.name = ci.id.name, .ciMessage = messageOf(m_question.evidence, ci)};
        const auto [here, named] = ci.standsFor > 0 ? Counterpart() : counterpartOf(ci);
        if (here == nullptr) {
            answer.why = ci.standsFor > 0 ? tr("The log does not name them.") : whyAbsent();
            return answer;
        }
        answer.local = here->id;
        const bool neverBegan =
            firstReasonOf(*here) == Reason::NotStarted && ci.reason != Reason::NotStarted;
        if (here->status == Status::Skipped || neverBegan || here->reason == Reason::NoCases) {
            answer.why = dotted({titleOf(here->reason), here->failure.message});
        } else if (hasFailed(here)) {
            const auto failed = std::ranges::find(here->attempts, Status::Failed, &Attempt::status);
            answer.recurrence = Recurrence::Reproduced;
            answer.tries = here->attempts.isEmpty() ? 1 : int(failed - here->attempts.begin()) + 1;
            answer.message = messageOf(m_run, *here);
            answer.sameMessage =
                failsAlike(m_question.evidence, ci, m_run, *here, m_question.workspace);
            if (!isInItsStep(ci, *here)) {
                answer.why = tr("It failed in another step, “%1”.").arg(stepOf(here->id));
            }
        } else {
            answer.recurrence = Recurrence::NotReproduced;
            answer.tries = triesOf(*here);
            answer.why =
                named ? QString() : tr("Its program ran, but does not name the cases that pass.");
        }
        return answer;
    }

private:
    /// The entry or the runner that it is a case of. Empty if it is a whole entry itself.
    [[nodiscard]] QString entryHere(const TestResult& test) const {
        if (m_run.isOfCiJob()) {
            return entryWithin(test.id);
        }
        return test.id.entry == test.id.name ? QString() : test.id.entry;
    }

    [[nodiscard]] Counterpart counterpartOf(const TestResult& ci) const {
        const QString name = UniqueNames::withoutNumber(ci.id.name);
        const QString entry = entryWithin(ci.id);
        LocalTests found = thatCanAnswer(ci, m_byName.value(name));
        if (isDeclared(entry)) { // Two programs may have a case of one name.
            found.removeIf([&](const TestResult* one) {
                return isDeclared(entryHere(*one)) && entryHere(*one) != entry;
            });
        }
        if (found.isEmpty()) { // An entry there has opened into cases here.
            found = thatCanAnswer(ci, m_byEntry.value(name));
        }
        narrowTests(found, hasFailed);
        narrowTests(found, [](const TestResult* one) { return one->status != Status::Skipped; });
        return found.isEmpty() && !entry.isEmpty() ? Counterpart{programOf(ci, entry), false}
                                                   : Counterpart{found.value(0)};
    }

    /// For a case that nothing here names. Null if it is known not to have run.
    [[nodiscard]] const TestResult* programOf(const TestResult& ci, const QString& entry) const {
        const LocalTests cases = thatCanAnswer(ci, m_byEntry.value(entry));
        if (cases.isEmpty()) {
            LocalTests whole = thatCanAnswer(ci, m_byName.value(entry));
            narrowTests(whole, hasFailed);
            return whole.value(0);
        }
        // Some runners name only the cases that fail, and count the others.
        const auto counted = std::ranges::find_if(cases, [](const TestResult* one) {
            return one->standsFor > 0 && one->status == Status::Passed;
        });
        return counted != cases.end() && casesIn(cases) >= casesIn(m_theirs.value(ci.id.entry))
                   ? *counted
                   : nullptr;
    }

    /// A pass in another step, as of another configuration, does not answer for the one that
    /// failed.
    [[nodiscard]] LocalTests thatCanAnswer(const TestResult& ci, LocalTests tests) const {
        const bool allRan = std::ranges::all_of(m_run.steps, [this](const StepRecord& step) {
            return step.started || !m_question.localSteps.contains(step.name);
        });
        tests.removeIf([&](const TestResult* one) {
            return !hasFailed(one) && !(allRan && isInItsStep(ci, *one));
        });
        narrowTests(tests, [&](const TestResult* one) { return isInItsStep(ci, *one); });
        return tests;
    }

    /// True also where its step here is not known.
    [[nodiscard]] bool isInItsStep(const TestResult& ci, const TestResult& here) const {
        const bool inFailedStep =
            m_failedSteps.size() == 1 ||
            stepOf(ci.id) == m_question.evidence.imported->failedStep.simplified();
        return !inFailedStep || m_question.localSteps.isEmpty() ||
               m_question.localSteps.contains(stepOf(here.id));
    }

    [[nodiscard]] int triesOf(const TestResult& test) const {
        const auto step = std::ranges::find(m_run.steps, stepOf(test.id), &StepRecord::name);
        return std::max(
            {1, int(test.attempts.size()), step == m_run.steps.end() ? 0 : step->tries});
    }

    [[nodiscard]] QString whyAbsent() const {
        for (const StepRecord& step : m_run.steps) {
            if (m_question.localSteps.contains(step.name) && !step.started) {
                return tr("Its step, “%1”, did not run. %2").arg(step.name, step.why);
            }
        }
        return m_run.totals.total() == 0 ? tr("No test ran here.")
                                         : tr("Nothing shows that it ran here. It may need other "
                                              "options, packages or hardware.");
    }

    const Question& m_question;
    const Run& m_run;
    QHash<QString, LocalTests> m_byName;
    QHash<QString, LocalTests> m_byEntry;
    QHash<QString, LocalTests> m_theirs; ///< CI's, by their whole entry.
    QSet<QString> m_failedSteps;         ///< CI's, in which a test failed.
};

} // namespace

QList<FailureAnswer> testAnswers(const Question& question, const Run& run) {
    if (question.evidence.totals.failed == 0) {
        return {};
    }
    const TestMatching matching(question, run);
    QList<FailureAnswer> answers;
    for (const TestResult& test : question.evidence.tests) {
        if (test.status == Status::Failed) {
            answers << matching.answerFor(test);
        }
    }
    return answers;
}

bool isFailureOfCi(const Question& question, const Run& run, const TestResult& failure) {
    const QStringList names{UniqueNames::withoutNumber(failure.id.name), entryWithin(failure.id)};
    return std::ranges::any_of(question.evidence.tests, [&](const TestResult& ci) {
        if (!hasFailed(&ci) || !(names.contains(UniqueNames::withoutNumber(ci.id.name)) ||
                                 names.first() == entryWithin(ci.id))) {
            return false;
        }
        const bool silent =
            messageOf(question.evidence, ci).isEmpty() && messageOf(run, failure).isEmpty();
        return failsAlike(question.evidence, ci, run, failure, question.workspace).value_or(silent);
    });
}

} // namespace shakedown
