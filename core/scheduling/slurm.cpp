#include "scheduling/slurm.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QProcessEnvironment>
#include <QRegularExpression>

namespace shakedown::slurm {
namespace {

/// Longer than sbatch goes on trying a controller whose queue is full.
constexpr double secondsForAnAnswer = 180;

Captured ask(Command command, const std::stop_token& stop) {
    // Set for the user's own shell, these would hide jobs, multiply them or send them elsewhere.
    static const QRegularExpression meddling(
        "^(SQUEUE_|SCANCEL_|SACCT_|SBATCH_(ARRAY_INX|CLUSTERS|WAIT|ERROR|GET_USER_ENV)$)");
    command.unset += QProcessEnvironment::systemEnvironment().keys().filter(meddling);
    return capture(command, stop, secondsForAnAnswer);
}

QString complaintIn(const Captured& answer) {
    QStringList lines = answer.evidence();
    if (answer.end.how == ProcessEnd::How::Exited && lines.size() > 1) {
        lines.removeLast();
    }
    return lines.join('\n');
}

/// Slurm expands `%` in a file's name, unless that holds a backslash, which escapes the next.
QString literalPattern(QString path) {
    return path.contains('\\') ? path.replace("\\", "\\\\") : path.replace("%", "%%");
}

Phase phaseOf(const QString& state) {
    using enum Phase;
    static const QHash<QString, Phase> phases{
        {"PENDING", Waiting},          {"REQUEUED", Waiting},      {"REQUEUE_FED", Waiting},
        {"REQUEUE_HOLD", Waiting},     {"RESV_DEL_HOLD", Waiting}, {"SPECIAL_EXIT", Waiting},
        {"COMPLETED", Completed},      {"FAILED", Failed},         {"LAUNCH_FAILED", Failed},
        {"CANCELLED", Cancelled},      {"PREEMPTED", Preempted},   {"TIMEOUT", TimedOut},
        {"DEADLINE", TimedOut},        {"NODE_FAIL", NodeFailed},  {"BOOT_FAIL", NodeFailed},
        {"OUT_OF_MEMORY", OutOfMemory}};
    return phases.value(state, Running);
}

/// From lines of number, state, nodes, reason and name.
JobsByName jobsIn(const QByteArray& table) {
    JobsByName jobs;
    for (const QString& line : QString::fromUtf8(table).split('\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split('|');
        if (fields.size() < 5) {
            continue;
        }
        const QString state = fields[1].section(' ', 0, 0); // sacct has "CANCELLED by 1000".
        const auto given = [](const QString& text) {
            return text == "None" || text == "None assigned" ? QString() : text;
        };
        jobs.insert(fields.last(),
                    {fields[0], phaseOf(state), state, given(fields[2]), given(fields[3])});
    }
    return jobs;
}

} // namespace

bool isInstalled() {
    return !findProgram("sbatch").isEmpty();
}

Receipt submit(const Submission& job, const std::stop_token& stop) {
    writeFile(job.script, "#!/bin/sh\nexec \"$@\"\n");
    QStringList arguments{"--parsable",
                          "--no-requeue",
                          "--export=ALL",
                          "--open-mode=append",
                          "--job-name=" + job.name,
                          "--comment=" + clipped(job.comment.simplified(), 200),
                          "--chdir=" + job.command.directory,
                          "--output=" + literalPattern(job.output)};
    for (const auto& [option, value] : job.options.asKeyValueRange()) {
        if (!value.isEmpty()) {
            arguments << "--" + option + "=" + value;
        }
    }
    arguments << job.script << job.command.program << job.command.arguments;
    const Captured answer =
        ask({.program = "sbatch", .arguments = arguments, .environment = job.command.environment},
            stop);

    static const QRegularExpression numbered(R"(^(\d+)(;.*)?$)",
                                             QRegularExpression::MultilineOption);
    static const QRegularExpression unanswered(
        "Unable to contact slurm controller|Socket timed out|Zero Bytes were transmitted");
    using enum Receipt::Answer;
    if (answer.end.succeeded()) {
        return {Accepted, numbered.match(QString::fromUtf8(answer.output)).captured(1)};
    }
    Receipt receipt{.answer = Refused, .words = complaintIn(answer)};
    if (answer.end.how == ProcessEnd::How::TimedOut || answer.end.how == ProcessEnd::How::Crashed ||
        answer.errors.contains(unanswered)) {
        receipt.answer = None;
    } else if (answer.errors.contains("MaxSubmitJob") || answer.errors.contains("GrpSubmitJob")) {
        receipt.answer = Full;
    }
    return receipt;
}

Queue queue(const std::stop_token& stop) {
    const Captured answer =
        ask({"squeue", {"--me", "--all", "--states=all", "--noheader", "--format=%i|%T|%N|%r|%j"}},
            stop);
    if (!answer.end.succeeded()) {
        return {.silence = complaintIn(answer)};
    }
    return {jobsIn(answer.output)};
}

JobsByName accounted(const QStringList& numbers, const std::stop_token& stop) {
    if (numbers.isEmpty()) {
        return {};
    }
    const Captured answer =
        ask({"sacct",
             {"--allocations", "--duplicates", "--noheader", "--parsable2",
              "--format=JobIDRaw,State,NodeList,Reason,JobName", "--jobs=" + numbers.join(',')}},
            stop);
    return answer.end.succeeded() ? jobsIn(answer.output) : JobsByName();
}

void cancel(const QStringList& numbers, const std::stop_token& stop) {
    if (numbers.isEmpty()) {
        return;
    }
    const Captured answer = ask({"scancel", QStringList("--quiet") + numbers}, stop);
    if (!answer.end.succeeded()) {
        throw Error::blocked({.code = "slurm-cancel",
                              .summary = tr("Slurm did not cancel the jobs."),
                              .evidence = answer.evidence(),
                              .remedy = tr("Try again once squeue answers.")});
    }
}

std::optional<Phase> endNotedIn(const QString& output, const QString& number) {
    const QRegularExpression note(R"(\*\*\* JOB )" + QRegularExpression::escape(number) +
                                  R"( ON \S+ CANCELLED AT (.*))");
    const QRegularExpressionMatch found = note.match(output);
    if (!found.hasMatch()) {
        return std::nullopt;
    }
    const QList<std::pair<QString, Phase>> causes{{"PREEMPTION", Phase::Preempted},
                                                  {"JOB REQUEUE", Phase::Preempted},
                                                  {"TIME LIMIT", Phase::TimedOut},
                                                  {"NODE FAILURE", Phase::NodeFailed}};
    for (const auto& [words, phase] : causes) {
        if (found.captured(1).contains(words)) {
            return phase;
        }
    }
    return Phase::Cancelled;
}

bool needsIntervention(const QString& reason) {
    static const QRegularExpression lasting(
        "^(Partition(Config|Down|Inactive|NodeLimit|TimeLimit)|BadConstraints|Invalid|JobHeld|"
        "DependencyNeverSatisfied|(Account|QOS)NotAllowed|(Assoc|QOS)M(ax|in).*Per(Job|Node))");
    return reason.contains(lasting);
}

} // namespace shakedown::slurm
