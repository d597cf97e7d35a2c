#include "testing/shared_run.h"

#include "model/text.h"
#include "testing/attempts.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

namespace shakedown {
namespace {

/// Positions in the batch.
using Members = QList<qsizetype>;

class SharedRun {
public:
    SharedRun(const Batch& batch, const TestContext& context, QString stem,
              const std::function<void(const BatchOutcome&)>& onFinished)
        : m_batch(batch), m_context(context), m_stem(std::move(stem)), m_onFinished(onFinished),
          m_adapter(*adapterOpening(batch.first())), m_states(batch.entries.size()) {}

    void run() {
        for (qsizetype at = 0; at < m_batch.cases.size();) {
            Members part;
            for (qsizetype left = namesThatFit(m_adapter, m_batch.cases.mid(at)); left > 0;
                 --left) {
                part << at++;
            }
            m_waiting << part;
        }
        while (!m_waiting.isEmpty()) {
            const Members members = m_waiting.takeFirst();
            if (members.size() > 1) {
                runTogether(members);
            } else {
                runEachAlone(members);
            }
        }
    }

private:
    struct State {
        std::optional<Status> status; ///< In the latest shared process.
        double seconds = 0;
        bool shown = false;
        int failures = 0;
    };

    struct Sorted {
        Members good;
        Members failed;  ///< In the order in which they did.
        Members skipped; ///< In a way that only their own exit code can judge.
        Members unreached;
    };

    [[nodiscard]] const Entry& entryAt(qsizetype member) const { return *m_batch.entries[member]; }
    QString nextStem() { return m_stem + QString("_%1").arg(++m_processes); }

    void runTogether(const Members& members) {
        Sorted sorted;
        const Execution execution = execute(members, sorted.failed);
        for (const qsizetype member : members) {
            const std::optional<Status> status = m_states[member].status;
            if (status != Status::Failed) {
                (isGood(status) ? sorted.good : (status ? sorted.skipped : sorted.unreached))
                    << member;
            }
        }
        const bool clean = execution.end.succeeded() && execution.state == ReportState::Complete;
        if (execution.state == ReportState::Absent || mayTimeOutAlone(members, execution)) {
            runEachAlone(members);
        } else if (execution.state == ReportState::Inconsistent ||
                   (!clean && sorted.failed.isEmpty())) {
            // Something went wrong that no case owns, such as a leak found at exit.
            m_waiting << members.mid(0, members.size() / 2) << members.mid(members.size() / 2);
        } else {
            settle(sorted, execution, clean, members.size());
        }
    }

    void settle(const Sorted& sorted, const Execution& execution, bool clean, qsizetype cases) {
        const bool explained = confirmFailures(sorted);
        // One failure may hide another that no case owns, so the rest run again if that is cheap.
        const bool costly = execution.end.seconds > 2 + 0.01 * static_cast<double>(cases);
        if (clean || (explained && costly)) {
            accept(sorted.good);
        } else {
            m_waiting.append(sorted.good);
        }
        runEachAlone(sorted.skipped);
        if (execution.state == ReportState::CutOff) {
            m_waiting.append(sorted.unreached);
        } else {
            runEachAlone(sorted.unreached);
        }
    }

    /// Alone, each case would also pay for all the setting up and tearing down.
    [[nodiscard]] bool mayTimeOutAlone(const Members& members, const Execution& execution) const {
        double outsideCases = execution.end.seconds;
        double longest = 0;
        for (const qsizetype member : members) {
            outsideCases -= m_states[member].seconds;
            longest = std::max(longest, m_states[member].seconds);
        }
        const double limit = timeLimitOf(m_batch.first(), m_context);
        return execution.state == ReportState::Complete && limit > 0 &&
               outsideCases + longest > limit;
    }

    [[nodiscard]] bool isGood(std::optional<Status> status) const {
        return status == Status::Passed ||
               (status == Status::Skipped && !m_batch.first().rules.skipPatterns.isEmpty());
    }

    Execution execute(const Members& members, Members& failed) {
        QMultiHash<QString, qsizetype> byCase;
        QStringList cases;
        for (const qsizetype member : members) {
            m_states[member].status.reset();
            byCase.insert(m_batch.cases[member], member);
            cases << m_batch.cases[member];
        }
        TestProgram program(m_batch.first(), m_context, nextStem());
        const auto take = [&](TestResult result) {
            for (const qsizetype member : byCase.values(result.id.name)) {
                State& state = m_states[member];
                if (state.status == Status::Failed) {
                    continue;
                }
                state.status =
                    result.reason == Reason::Disabled ? std::nullopt : std::optional(result.status);
                state.seconds = result.seconds;
                if (result.status == Status::Failed) {
                    ++state.failures;
                    failed << member;
                } else if (isGood(state.status)) {
                    const Entry& entry = entryAt(member);
                    m_context.report(EntryStarted{entry.name, entry.command, entry.framework,
                                                  entry.labels, program.logName()});
                    result.id.entry = entry.name;
                    m_context.report(result);
                    state.shown = true;
                }
            }
        };
        Command command = m_batch.first().command;
        command.arguments = m_batch.otherArguments;
        Execution execution = program.run(m_adapter.only(command, cases, program.scratchPath()),
                                          &m_adapter, take, TestProgram::Limit::EachCase);
        if (execution.unfinished) {
            take({.id = execution.unfinished->id, .status = Status::Failed});
        }
        return execution;
    }

    /// Whether any of them fails alone, too.
    bool confirmFailures(const Sorted& sorted) {
        bool confirmed = false;
        for (qsizetype at = 0; at < sorted.failed.size(); ++at) {
            // The rest may be only the wake of that one, as after a GPU fault.
            const bool worthSharing =
                !sorted.good.isEmpty() || m_states[sorted.failed[at]].failures == 1;
            if (confirmed && worthSharing) {
                m_waiting << sorted.failed.mid(at);
                break;
            }
            confirmed = runAlone(sorted.failed[at], !confirmed) == Status::Failed || confirmed;
        }
        return confirmed;
    }

    void accept(const Members& members) {
        for (const qsizetype member : members) {
            const State& state = m_states[member];
            m_onFinished(
                {&entryAt(member), {state.status.value_or(Status::Failed), state.seconds}, true});
        }
    }

    void runEachAlone(const Members& members) {
        for (const qsizetype member : members) {
            runAlone(member, false);
        }
    }

    /// `suspect` if it failed in a process in which nothing else is known to have gone wrong.
    Status runAlone(qsizetype member, bool suspect) {
        const Entry& entry = entryAt(member);
        if (m_states[member].shown && entry.name != m_batch.cases[member]) {
            m_context.report(CasesWithdrawn{entry.name});
        }
        TestContext context = m_context;
        context.report = [&](const Event& event) {
            const auto* result = std::get_if<TestResult>(&event);
            if (!suspect || result == nullptr || result->status != Status::Passed ||
                !result->caveat.isEmpty()) {
                m_context.report(event);
                return;
            }
            TestResult marked = *result;
            marked.caveat = tr("It failed in a process shared with other cases, then passed alone, "
                               "as declared. From now on it runs alone.");
            m_context.report(marked);
        };
        const EntryOutcome outcome = runAttempts(entry, context, nextStem());
        m_onFinished(
            {&entry,
             {outcome.status, outcome.seconds, suspect && outcome.status == Status::Passed}});
        return outcome.status;
    }

    const Batch& m_batch;
    const TestContext& m_context;
    QString m_stem;
    const std::function<void(const BatchOutcome&)>& m_onFinished;
    const Adapter& m_adapter;
    std::vector<State> m_states;
    QList<Members> m_waiting;
    int m_processes = 0;
};

} // namespace

void runShared(const Batch& batch, const TestContext& context, const QString& stem,
               const std::function<void(const BatchOutcome&)>& onFinished) {
    SharedRun(batch, context, stem, onFinished).run();
}

} // namespace shakedown
