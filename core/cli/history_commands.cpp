// The commands that read saved runs.
#include "cli/commands.h"
#include "jobs/project.h"
#include "model/text.h"
#include "reports/json_report.h"
#include "store/store.h"

namespace shakedown::cli {
namespace {

Answer runs(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const QString project = arguments.operand();
    const std::vector<RunSummary> all =
        Store(dataHome()).runs(project.isEmpty() ? project : locateProject(project).location);
    QString text = all.empty() ? tr("No runs yet.\n") : QString();
    for (const RunSummary& one : all) {
        text += QStringList{one.id,
                            QString(nameOf(one.verdict)).leftJustified(11),
                            one.commit.left(7).leftJustified(7),
                            one.revision,
                            one.target,
                            one.sentence + (one.partial ? tr(" (only some tests ran)") : QString())}
                    .join("  ") +
                '\n';
    }
    return {arguments.json() ? runsJson(all) : text.toUtf8()};
}

Answer show(const Arguments& arguments, const std::stop_token& /*stop*/) {
    return {reportOf(Store(dataHome()).load(arguments.operand()), arguments)};
}

} // namespace

std::vector<Subcommand> historyCommands() {
    return {{"runs", {"[REPO]"}, tr("List saved runs, newest first"), {}, runs},
            {"show", {"RUN"}, tr("Print a saved run"), {}, show}};
}

} // namespace shakedown::cli
