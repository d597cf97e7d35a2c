#include "testing/entry_verdict.h"

#include "formats/ctest_regex.h"
#include "model/text.h"
#include "process/files.h"
#include "process/log_limit.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr qint64 mostBytesMatched = 64 << 20;

/// A rule has -1 for no code, and on Windows a program can exit with just that.
bool exitedWith(const ProcessEnd& end, int ruleCode) {
    return ruleCode >= 0 && end.code == ruleCode;
}

/// Before WILL_FAIL is applied. A pass expression overrides the exit code.
EntryVerdict judgeExit(const EntryRules& rules, const ProcessEnd& end, const QByteArray& output) {
    if (const auto found = firstCTestMatch(rules.failPatterns, output)) {
        return {Status::Failed, Reason::Output,
                tr("The output matches the fail expression “%1”").arg(*found)};
    }
    if (rules.passPatterns.isEmpty()) {
        return end.code == 0 ? EntryVerdict{Status::Passed}
                             : EntryVerdict{Status::Failed, Reason::ExitCode, describe(end)};
    }
    if (firstCTestMatch(rules.passPatterns, output)) {
        return {Status::Passed};
    }
    return {Status::Failed, Reason::Output,
            tr("The output does not match the pass expression “%1”")
                .arg(rules.passPatterns.join("” or “"))};
}

} // namespace

std::optional<EntryVerdict> verdictWithoutRunning(const Entry& entry) {
    if (entry.decided) {
        return entry.decided;
    }
    if (entry.rules.disabled) {
        return EntryVerdict{Status::Skipped, Reason::Disabled, tr("The project disables it")};
    }
    if (entry.command.program.isEmpty()) {
        return EntryVerdict{Status::Failed, Reason::NotStarted,
                            tr("Its program was not built and is not on the PATH")};
    }
    for (const QString& file : entry.rules.requiredFiles) {
        if (!QDir(entry.command.directory).exists(file)) {
            return EntryVerdict{Status::Failed, Reason::NotStarted,
                                tr("The required file %1 is missing").arg(file)};
        }
    }
    return std::nullopt;
}

Reason reasonOfStop(const ProcessEnd& end) {
    return hitLogLimit(end) ? Reason::Output : Reason::Timeout;
}

EntryVerdict judgeEntry(const EntryRules& rules, const ProcessEnd& end, const QString& logPath) {
    switch (end.how) {
    case ProcessEnd::How::NotStarted:
        return {Status::Failed, Reason::NotStarted, describe(end)};
    case ProcessEnd::How::TimedOut:
        return {Status::Failed, reasonOfStop(end), describe(end)};
    case ProcessEnd::How::Crashed:
        return rules.willFail && rules.mayFailByCrashing
                   ? EntryVerdict{Status::Passed}
                   : EntryVerdict{Status::Failed, Reason::Crash, describe(end)};
    case ProcessEnd::How::Exited:
        break;
    }
    QByteArray output;
    if (rules.isJudgedByOutput()) {
        if (QFileInfo(logPath).size() > mostBytesMatched) {
            return {Status::Failed, Reason::Output,
                    tr("It printed over 64 MiB, too much to match its expressions against")};
        }
        output = readFile(logPath);
    }
    if (exitedWith(end, rules.skipCode) || firstCTestMatch(rules.skipPatterns, output)) {
        return {Status::Skipped, Reason::Requested, tr("It asked to be skipped")};
    }
    EntryVerdict verdict = judgeExit(rules, end, output);
    if (!rules.willFail || exitedWith(end, rules.hardFailCode)) {
        return verdict;
    }
    return verdict.status == Status::Failed
               ? EntryVerdict{Status::Passed}
               : EntryVerdict{Status::Failed, Reason::ExitCode,
                              tr("It succeeded, but is declared to fail")};
}

} // namespace shakedown
