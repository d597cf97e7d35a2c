#include "cli/commands.h"
#include "jobs/import_job.h"
#include "jobs/project.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown::cli {
namespace {

/// Empty outside a repository.
QString projectHere() {
    try {
        return Project(".").source().location;
    } catch (const Error&) {
        return {};
    }
}

Answer importFiles(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const Run run =
        importBenchmarks(arguments.has("project") ? arguments.value("project") : projectHere(),
                         arguments.operands());
    const bool whole = std::ranges::none_of(
        run.notes, [](const Note& note) { return note.diagnosis.code == unreadableResults; });
    const QString stored = arguments.json() ? QString() : tr("Stored as run %1.\n").arg(run.id);
    return {reportOf(run, arguments) + stored.toUtf8(), whole ? Exit::Good : Exit::BadInput};
}

} // namespace

Subcommand importCommand() {
    return {"import",
            {"FILE..."},
            tr("Store files of benchmark results as a run"),
            {{"project", tr("The project it belongs to. Default: this folder's, if any"), "REPO"}},
            importFiles};
}

} // namespace shakedown::cli
