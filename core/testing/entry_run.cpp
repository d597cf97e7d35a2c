#include "testing/entry_run.h"

#include "formats/ctest_regex.h"
#include "formats/failure_text.h"
#include "formats/gtest_console.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "testing/google_test.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr int mostResumes = 50;
constexpr qint64 bytesSearchedForFailure = 256 << 10;

QString locate(const QString& file, const Entry& entry, const QString& checkout) {
    const QDir folder(entry.command.directory);
    return !file.isEmpty() && folder.exists(file)
               ? relativeIfInside(checkout, folder.filePath(file))
               : QDir::fromNativeSeparators(file);
}

QString joined(const QString& first, const QString& second) {
    return (first + "\n" + second).trimmed();
}

} // namespace

EntryRun::EntryRun(Entry entry, const TestContext& context, std::size_t number)
    : m_entry(std::move(entry)), m_context(context),
      m_logName(context.logPrefix + QString("%1.log").arg(number + 1)) {}

QString EntryRun::logPath() const {
    return m_context.logFolder + "/" + m_logName;
}

Status EntryRun::refuse(const EntryVerdict& verdict) {
    m_context.report(EntryStarted{m_entry.name, m_entry.command});
    m_context.report(TestResult{.id = {m_entry.name, m_entry.name},
                                .status = verdict.status,
                                .reason = verdict.reason,
                                .failure = {.message = verdict.why}});
    return verdict.status;
}

Status EntryRun::run() {
    if (m_entry.findCommandAgain) {
        m_entry.command = m_entry.findCommandAgain();
    }
    if (const auto verdict = verdictWithoutRunning(m_entry)) {
        return refuse(*verdict);
    }
    const Command command =
        m_entry.onlyCases.isEmpty()
            ? m_entry.command
            : withOnlyCases(m_entry.command, m_entry.onlyCases, logPath() + ".flags");
    m_context.report(EntryStarted{m_entry.name, command});
    GTestConsole console([this](TestResult result) { reportCase(std::move(result)); });
    const ProcessEnd end = execute(command, console);
    return reconcile(judgeEntry(m_entry, end, logPath()), end, console);
}

ProcessEnd EntryRun::execute(const Command& command, GTestConsole& console) {
    const bool opens = m_entry.opensIntoCases();
    QStringList timeoutPatterns = m_entry.timeoutPatterns;
    LineReader reader(logPath(), [&](const LogLine& line) {
        if (opens) {
            console.read(line);
        }
        if (firstCTestMatch(timeoutPatterns, line.text.toUtf8())) {
            m_process->restartTimeout(m_entry.timeoutAfterMatch);
            timeoutPatterns.clear();
        }
    });
    m_process = std::make_unique<Process>(
        command, ProcessOutput{.file = logPath(), .waitUntilClosed = m_entry.isJudgedByOutput()});
    const double timeout = m_entry.timeout > 0 ? m_entry.timeout : m_context.defaultTimeout;
    ProcessEnd end = m_process->wait(m_context.stop, timeout, [&] {
        if (opens || !timeoutPatterns.isEmpty()) {
            reader.readNewLines();
        }
    });
    if (opens) {
        reader.finish();
    }
    return end;
}

// The entry's verdict rules, and its cases are made to agree with it. The one exception is a
// program that stops halfway with exit code 0: CTest passes it, though cases never ran.
Status EntryRun::reconcile(const EntryVerdict& verdict, const ProcessEnd& end,
                           const GTestConsole& console) {
    const bool anyCaseFailed = m_cases.values().contains(Status::Failed);
    if (console.cutOff() && verdict.status != Status::Skipped) {
        if (const auto unfinished = console.unfinishedCase()) {
            reportUnfinished(*unfinished, end);
        } else if (verdict.status == Status::Failed) {
            reportWhole(verdict, end.seconds);
        } else {
            reportWhole({Status::Failed, Reason::Incomplete,
                         tr("The program exited before it had run all its cases")},
                        end.seconds);
        }
        runRemainingCases(console.unfinishedCase() && end.how != ProcessEnd::How::TimedOut);
        return Status::Failed;
    }
    if (verdict.status == Status::Passed && anyCaseFailed) {
        m_context.report(CasesWithdrawn{m_entry.name});
        reportWhole(verdict, end.seconds,
                    tr("It printed failing cases but exited with 0, so it passes, as in CTest. "
                       "Unless that is intended, return RUN_ALL_TESTS() from main."));
    } else if (verdict.status == Status::Passed && m_cases.isEmpty() &&
               summarySaysNothingPassed(tailOf(logPath(), 0, bytesSearchedForFailure))) {
        reportWhole({Status::Passed, Reason::NoCases}, end.seconds,
                    tr("None of its cases ran. That passes, as in CTest, but tests nothing."));
    } else if (m_cases.isEmpty() || console.cutOff() ||
               (verdict.status == Status::Failed && !anyCaseFailed)) {
        reportWhole(verdict, end.seconds);
    }
    return verdict.status == Status::Skipped && anyCaseFailed ? Status::Failed : verdict.status;
}

void EntryRun::reportCase(TestResult result) {
    if (m_cases.value(result.id.name, Status::Passed) == Status::Failed) {
        return; // Under --gtest_repeat, a later pass does not undo a failure.
    }
    m_cases.insert(result.id.name, result.status);
    result.id.entry = m_entry.name;
    result.output.file = m_logName;
    result.caveat = m_caveat;
    result.failure.file = locate(result.failure.file, m_entry, m_context.checkout);
    m_context.report(result);
}

void EntryRun::reportWhole(const EntryVerdict& verdict, double seconds, const QString& caveat) {
    TestResult result{.id = {m_entry.name, m_entry.name},
                      .status = verdict.status,
                      .reason = verdict.reason,
                      .seconds = seconds,
                      .failure = {.message = verdict.why},
                      .caveat = caveat,
                      .output = {.file = m_logName}};
    const auto printed = [this] {
        return tailOf(logPath(), 0, bytesSearchedForFailure).trimmed();
    };
    if (verdict.status == Status::Failed) {
        result.failure = findFailure(printed().remove('\r').split('\n'));
        result.failure.file = locate(result.failure.file, m_entry, m_context.checkout);
        if (verdict.reason == Reason::ExitCode && result.failure.line > 0) {
            result.reason = Reason::Assertion;
        } else {
            result.failure.message = joined(verdict.why, result.failure.message);
        }
    } else if (verdict.status == Status::Skipped) {
        result.failure.message = joined(verdict.why, clipped(printed().section('\n', -1), 500));
    }
    m_context.report(result);
}

void EntryRun::reportUnfinished(TestResult result, const ProcessEnd& end) {
    QString why = describe(end);
    result.reason = end.how == ProcessEnd::How::TimedOut ? Reason::Timeout : Reason::Crash;
    if (end.how == ProcessEnd::How::Exited) {
        result.reason = Reason::Incomplete;
        why = tr("The program exited in the middle of this case, with code %1").arg(end.code);
    }
    result.failure.message = joined(why, result.failure.message);
    reportCase(std::move(result));
}

void EntryRun::runRemainingCases(bool resume) {
    QStringList remaining = m_entry.onlyCases;
    if (remaining.isEmpty()) {
        remaining = listCases(m_entry, m_context.stop).value_or(QStringList());
    }
    const auto dropFinished = [&] {
        return remaining.removeIf([this](const QString& name) {
            return m_cases.contains(name) || name.contains("DISABLED_");
        });
    };
    dropFinished();
    m_caveat = tr("It ran in a new process, after an earlier case had ended the first one.");
    for (int round = 0; resume && round < mostResumes && !remaining.isEmpty(); ++round) {
        GTestConsole console([this](TestResult result) { reportCase(std::move(result)); });
        const ProcessEnd end =
            execute(withOnlyCases(m_entry.command, remaining, logPath() + ".flags"), console);
        if (const auto unfinished = console.unfinishedCase()) {
            reportUnfinished(*unfinished, end);
        }
        resume = dropFinished() > 0 && end.how != ProcessEnd::How::TimedOut;
    }
    for (const QString& name : remaining) {
        m_context.report(TestResult{
            .id = {m_entry.name, name},
            .status = Status::Skipped,
            .reason = Reason::NotStarted,
            .failure = {.message = tr("The program ended before it reached this case")}});
    }
}

} // namespace shakedown
