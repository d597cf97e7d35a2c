// The commands that list, compare and pin saved runs.
#include "cli/commands.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "jobs/run_diff.h"
#include "model/text.h"
#include "reports/json_report.h"
#include "store/history.h"
#include "store/rounds.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

Answer listOf(const std::vector<RunSummary>& runs, const Arguments& arguments,
              const QString& whenEmpty) {
    QString text = runs.empty() ? whenEmpty : QString();
    for (const RunSummary& one : runs) {
        text +=
            QStringList{one.id,
                        QString(nameOf(one.verdict)).leftJustified(11),
                        one.commit.left(7).leftJustified(7),
                        one.revision,
                        one.target,
                        one.sentence + (one.partial ? tr(" (only some tests ran)") : QString()) +
                            (one.pinned ? tr(" (baseline)") : QString())}
                .join("  ") +
            '\n';
    }
    return {arguments.json() ? runsJson(runs) : text.toUtf8()};
}

Answer runs(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const QString project = arguments.operand();
    return listOf(
        Store(dataHome()).runs(project.isEmpty() ? project : locateProject(project).location),
        arguments, tr("No runs yet.\n"));
}

Answer baseline(const Arguments& arguments, const std::stop_token& /*stop*/) {
    if (!arguments.operands().isEmpty()) {
        History(dataHome()).setPinned(arguments.operand(), !arguments.has("unpin"));
    } else if (arguments.has("unpin")) {
        throw usageError(tr("--unpin needs RUN."));
    }
    std::vector<RunSummary> pinned = Store(dataHome()).runs();
    std::erase_if(pinned, [](const RunSummary& run) { return !run.pinned; });
    return listOf(pinned, arguments, tr("No baseline is pinned.\n"));
}

Answer diff(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const QStringList ids = arguments.operands();
    if (ids.contains("")) {
        throw usageError(tr("A run's id is empty."));
    }
    const Run run = diffSavedRuns(ids.size() > 1 ? ids.first() : QString(), ids.last());
    const QMap<Verdict, Exit> exits{{Verdict::Measured, Exit::Good},
                                    {Verdict::Failed, Exit::Failed}};
    return {reportOf(run, arguments), exits.value(run.verdict, Exit::Blocked)};
}

Answer show(const Arguments& arguments, const std::stop_token& stop) {
    if (qa::Rounds(dataHome()).has(arguments.operand())) {
        const qa::Standing standing = qa::standingOf(arguments.operand(), stop);
        return {reportOf(standing, arguments)};
    }
    return {reportOf(Store(dataHome()).load(arguments.operand()), arguments)};
}

} // namespace

std::vector<Subcommand> historyCommands() {
    return {{"runs", {"[REPO]"}, tr("List saved runs, newest first"), {}, runs},
            {"show", {"RUN"}, tr("Print a saved run or a checklist's round"), {}, show},
            {"diff",
             {"RUN", "[RUN]"},
             tr("Compare the second saved run with the first, or one with its baseline"),
             {},
             diff},
            {"baseline",
             {"[RUN]"},
             tr("Pin a run as its project's and target's baseline, and list those"),
             {{"unpin", tr("Take the pin off RUN")}},
             baseline}};
}

} // namespace shakedown::cli
