#include "testing/entry_run.h"

#include "formats/failure_text.h"
#include "model/text.h"
#include "process/files.h"
#include "process/log_limit.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

#include <algorithm>

namespace shakedown {
namespace {

constexpr int mostCrashes = 50;
constexpr int mostHangs = 3; ///< Each costs the whole time limit.

bool timedOut(const Execution& execution) {
    return execution.end.how == ProcessEnd::How::TimedOut;
}

} // namespace

EntryRun::EntryRun(Entry entry, const TestContext& context, const QString& stem)
    : m_entry(std::move(entry)), m_context(context), m_program(m_entry, context, stem),
      m_report(m_entry, context.report, m_program) {}

Status EntryRun::refuse(const EntryVerdict& verdict) {
    LogSpan output;
    if (!m_entry.decidingOutput.isEmpty()) {
        appendToFile(m_program.logPath(), m_entry.decidingOutput);
        output.file = m_program.logName();
    }
    m_context.report(
        EntryStarted{m_entry.name, m_entry.command, Framework::ExitCode, m_entry.labels});
    m_context.report(TestResult{.id = {m_entry.name, m_entry.name},
                                .status = verdict.status,
                                .reason = verdict.reason,
                                .failure = {.message = verdict.why},
                                .output = output});
    return verdict.status;
}

Status EntryRun::run() {
    if (m_entry.findCommandAgain) {
        m_entry.command = m_entry.findCommandAgain();
    }
    if (const auto verdict = verdictWithoutRunning(m_entry)) {
        return refuse(*verdict);
    }
    m_adapter = adapterOpening(m_entry);
    QStringList waiting = m_adapter != nullptr ? m_entry.cases.only : QStringList();
    Status status = Status::Skipped;
    do {
        const QStringList chosen =
            waiting.isEmpty() ? waiting : waiting.mid(0, namesThatFit(*m_adapter, waiting));
        waiting.remove(0, chosen.size());
        const Command command =
            chosen.isEmpty() ? m_entry.command
                             : m_adapter->only(m_entry.command, chosen, m_program.scratchPath());
        status = std::ranges::max(status, runProcess(command, chosen), {}, precedenceOf);
    } while (!waiting.isEmpty());

    if (status != Status::Failed) {
        m_report.accountForChosenCases(m_adapter);
    }
    m_report.accountForExcludedCases();
    return m_report.hasAny(Status::Failed) ? Status::Failed : status;
}

Status EntryRun::runProcess(const Command& command, const QStringList& chosen) {
    m_context.report(EntryStarted{m_entry.name, command,
                                  m_adapter != nullptr ? m_entry.framework : Framework::ExitCode,
                                  m_entry.labels, m_program.logName()});
    Execution execution = execute(command);
    // It may only link the framework, and then our options may have changed what it did.
    if (m_entry.recognised && execution.addedArguments && m_report.isEmpty() &&
        !execution.unfinished && execution.end.how == ProcessEnd::How::Exited &&
        (execution.state == ReportState::Absent || !execution.end.succeeded())) {
        execution = m_program.run(command);
    }
    if (m_context.onProcessEnd) {
        m_context.onProcessEnd(m_entry.name, execution.end);
    }
    // With an adapter, an expected failure is that of a case, and not of the program.
    EntryRules rules = m_entry.rules;
    rules.willFail = rules.willFail && m_adapter == nullptr;
    const EntryVerdict verdict = judgeEntry(rules, execution.end, m_program.logPath());
    const bool cutOff = execution.state == ReportState::CutOff;
    if ((cutOff && verdict.status != Status::Skipped) || !m_report.heldBack().isEmpty()) {
        return recover(verdict, execution, cutOff ? chosen : m_report.heldBack());
    }
    const Status outcome = reconcile(verdict, execution);
    return m_entry.rules.willFail && m_adapter != nullptr ? expectFailure(outcome, execution)
                                                          : outcome;
}

Status EntryRun::expectFailure(Status outcome, const Execution& execution) {
    if (outcome == Status::Skipped || !execution.end.succeeded() ||
        execution.state != ReportState::Complete) {
        return outcome;
    }
    const EntryVerdict verdict = outcome == Status::Failed
                                     ? EntryVerdict{Status::Passed}
                                     : EntryVerdict{Status::Failed, Reason::Output,
                                                    tr("It succeeded, but is declared to fail")};
    m_report.withdraw();
    m_report.addWhole(verdict, execution.end.seconds);
    return verdict.status;
}

Execution EntryRun::execute(const Command& command) {
    m_lostGpuIn.clear();
    return m_program.run(command, m_adapter,
                         [this](TestResult result) { takeCase(std::move(result)); });
}

// The entry's verdict rules, and its cases are made to agree with it.
Status EntryRun::reconcile(const EntryVerdict& verdict, const Execution& execution) {
    const double seconds = execution.end.seconds;
    const bool passed = verdict.status == Status::Passed;
    if (execution.state == ReportState::Inconsistent) {
        m_report.withdraw();
        m_report.addWhole(
            verdict, seconds,
            tr("The cases in its output do not add up to its own count, so only its exit "
               "decided."));
    } else if (m_report.isEmpty()) {
        return settleWithoutCases(verdict, execution);
    } else if (passed && m_report.hasAny(Status::Failed) && !m_adapter->traits.reportDecides) {
        m_report.withdraw();
        m_report.addWhole(
            verdict, seconds,
            tr("It printed failing cases but exited with 0, so it passes, as in CTest. "
               "Unless that is intended, return the framework's result from main."));
    } else if (execution.state == ReportState::CutOff ||
               (verdict.status == Status::Failed && !m_report.hasAny(Status::Failed))) {
        m_report.addWhole(verdict, seconds);
    }
    return m_report.hasAny(Status::Failed) ? Status::Failed : verdict.status;
}

Status EntryRun::settleWithoutCases(const EntryVerdict& verdict, const Execution& execution) {
    const double seconds = execution.end.seconds;
    const bool absent = execution.state == ReportState::Absent;
    if (verdict.status != Status::Passed) {
        m_report.addWhole(
            {verdict.status, verdict.reason, onTwoLines(verdict.why, execution.complaint)},
            seconds);
    } else if (m_adapter != nullptr && absent && !m_entry.recognised) {
        const QString why = execution.complaint.isEmpty() ? tr("It gave no report of its cases")
                                                          : execution.complaint;
        m_report.addWhole({Status::Failed, Reason::Incomplete, why}, seconds);
        return Status::Failed;
    } else if (m_adapter != nullptr && absent) {
        m_report.addWhole(
            {Status::Passed, Reason::NoCases}, seconds,
            tr("Its test framework never reported. That passes, as in CTest, but shows "
               "nothing to have been tested."));
    } else if (m_adapter != nullptr && m_entry.rules.mayHaveNoCases) {
        return Status::Skipped;
    } else if (m_adapter != nullptr ||
               anyFrameworkSaysNothingPassed(m_program.textOf({m_program.logName()}))) {
        m_report.addWhole(
            {Status::Passed, Reason::NoCases}, seconds,
            tr("None of its cases ran. That passes, as in CTest, but tests nothing."));
    } else if (m_entry.rules.willFail &&
               tellsOfFailedLoad(m_program.textOf({m_program.logName()}))) {
        m_report.addWhole({Status::Passed, Reason::NoCases}, seconds,
                          tr("It is declared to fail, and could not even load its libraries. That "
                             "passes, as in CTest, but tests nothing."));
    } else {
        m_report.addWhole(verdict, seconds);
    }
    return verdict.status;
}

// This fails even a program that stopped halfway with exit code 0, which CTest passes.
Status EntryRun::recover(const EntryVerdict& verdict, const Execution& execution,
                         QStringList remaining) {
    const bool resumes = m_adapter->traits.resumes;
    CaseListing listing;
    if (remaining.isEmpty() && resumes) {
        listing = listCases(m_entry, m_program.scratchPath(), m_context.stop);
        remaining = listing.cases;
        appendToFile(m_program.logPath(), listing.output);
    }
    reportUnfinished(execution, remaining);
    if (resumes && !hitLogLimit(execution.end)) { // They would write to the same log.
        resume(remaining, timedOut(execution));
    }
    for (const QString& name : std::as_const(remaining)) {
        if (!m_report.isHeldBack(name)) {
            m_report.addNotRun(name, {Status::Skipped, Reason::NotStarted,
                                      tr("The program ended before it reached this case")});
        }
    }
    m_report.release();
    if (!m_report.hasAny(Status::Failed) || !execution.complaint.isEmpty() ||
        !listing.failure.isEmpty()) {
        const QString why = execution.complaint.isEmpty()
                                ? tr("The program ended before it had run all its cases")
                                : execution.complaint;
        const QString unlisted = listing.failure.isEmpty()
                                     ? QString()
                                     : tr("The rest could not be listed: %1").arg(listing.failure);
        m_report.addWhole({Status::Failed,
                           verdict.status == Status::Failed ? verdict.reason : Reason::Incomplete,
                           onTwoLines(onTwoLines(verdict.why, why), unlisted)},
                          execution.end.seconds);
    }
    return Status::Failed;
}

/// Leaves in `remaining` the cases that it did not get to.
void EntryRun::resume(QStringList& remaining, bool hung) {
    const auto dropFinished = [&] {
        return remaining.removeIf([this](const QString& name) { return m_report.has(name); });
    };
    dropFinished();
    m_report.setCaveat(
        tr("It ran in a new process, after an earlier case had broken the first one."));
    for (int crashes = 0, hangs = hung ? 1 : 0;
         !remaining.isEmpty() && crashes < mostCrashes && hangs < mostHangs;) {
        const QStringList chosen = remaining.mid(0, namesThatFit(*m_adapter, remaining));
        const Execution execution =
            execute(m_adapter->only(m_entry.command, chosen, m_program.scratchPath()));
        reportUnfinished(execution, chosen);
        crashes += execution.state != ReportState::Complete || !m_lostGpuIn.isEmpty() ? 1 : 0;
        hangs += timedOut(execution) ? 1 : 0;
        if (dropFinished() == 0 || hitLogLimit(execution.end)) {
            break;
        }
    }
    m_report.setCaveat({});
}

void EntryRun::takeCase(TestResult result) {
    if (result.status == Status::Failed && m_adapter->traits.resumes &&
        !m_report.has(result.id.name)) {
        if (!m_lostGpuIn.isEmpty()) {
            result.caveat = tr("It ran after %1 had broken the GPU context.").arg(m_lostGpuIn);
            m_report.holdBack(result);
            return;
        }
        if (tellsOfLostGpu(result.failure.message) ||
            tellsOfLostGpu(m_program.textOf(result.output))) {
            m_lostGpuIn = result.id.name;
        }
    }
    m_report.add(std::move(result));
}

void EntryRun::reportUnfinished(const Execution& execution, const QStringList& remaining) {
    if (!execution.unfinished) {
        return;
    }
    TestResult result = *execution.unfinished;
    if (result.id.name.isEmpty()) {
        const auto next = std::ranges::find_if(remaining, [this](const QString& name) {
            return !m_report.has(name) && !m_report.isHeldBack(name);
        });
        if (next == remaining.end()) {
            return;
        }
        result.id.name = *next;
    }
    result.status = Status::Failed;
    if (execution.end.how != ProcessEnd::How::Exited) {
        result.reason = timedOut(execution) ? reasonOfStop(execution.end) : Reason::Crash;
        result.failure.message = onTwoLines(describe(execution.end), result.failure.message);
    } else if (result.reason != Reason::Crash) {
        result.reason = Reason::Incomplete;
        result.failure.message =
            onTwoLines(tr("The program exited in the middle of this case, with code %1")
                           .arg(execution.end.code),
                       result.failure.message);
    }
    takeCase(std::move(result));
}

} // namespace shakedown
