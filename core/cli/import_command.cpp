#include "cli/commands.h"
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/standing.h"
#include "jobs/ci/evidence_import.h"
#include "jobs/import_job.h"
#include "jobs/project.h"
#include "model/text.h"
#include "reports/job_reports.h"
#include "store/store.h"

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

bool isWhole(const Run& run) {
    return std::ranges::none_of(
        run.notes, [](const Note& note) { return note.diagnosis.code == unreadableResults; });
}

QByteArray reportOfImport(const qa::Imported& imported, const Arguments& arguments,
                          const std::stop_token& stop) {
    if (imported.round.isEmpty()) {
        return reportOf(Store(dataHome()).load(imported.run), arguments);
    }
    const qa::Standing standing = qa::standingOf(imported.round, stop);
    return reportOf(standing, arguments);
}

QString sentenceOnImport(const QString& file, const qa::Imported& imported) {
    if (imported.round.isEmpty()) {
        return (imported.added > 0 ? tr("%1: stored as run %2.")
                                   : tr("%1: run %2 was here already."))
            .arg(file, imported.run);
    }
    return tr("%1: %2 in round %3.")
        .arg(file, counted(imported.added, "1 new record", "%1 new records"), imported.round);
}

/// Each is taken whole or not at all, and the first that is refused ends the command.
Answer importBundles(const QString& project, const Arguments& arguments,
                     const std::stop_token& stop) {
    if (arguments.has("into") && arguments.has("new-round")) {
        throw usageError(tr("--into and --new-round do not go together."));
    }
    qa::Imported last;
    QStringList done;
    for (const QString& file : arguments.operands()) {
        try {
            last = qa::importBundle(
                {file, project, arguments.value("into"), arguments.has("new-round")}, stop);
        } catch (const Error& error) {
            Diagnosis why = error.diagnosis();
            if (!done.isEmpty()) {
                why.evidence << tr("Before it, these were imported:") << done;
            }
            throw Error(error.kind(), why);
        }
        done << sentenceOnImport(file, last);
    }
    const QByteArray report = reportOfImport(last, arguments, stop);
    return {arguments.json() ? report : report + done.join('\n').toUtf8() + '\n'};
}

Answer importFiles(const Arguments& arguments, const std::stop_token& stop) {
    const QString project = arguments.has("project") ? arguments.value("project") : projectHere();
    const QStringList files = arguments.operands();
    // Any zip would pass for CI evidence.
    if (std::ranges::all_of(files, qa::isBundle) || arguments.has("into") ||
        arguments.has("new-round")) {
        return importBundles(project, arguments, stop);
    }
    if (const auto bundle = std::ranges::find_if(files, qa::isBundle); bundle != files.end()) {
        throw usageError(
            tr("%1 is a bundle. Import it apart from other kinds of file.").arg(*bundle));
    }
    const std::vector<Run> runs = holdsEvidence(files)
                                      ? importEvidence(project, files, stop, showActivity)
                                      : std::vector{importBenchmarks(project, files)};
    const Exit exit = std::ranges::all_of(runs, isWhole) ? Exit::Good : Exit::BadInput;
    if (arguments.json()) {
        const Run& first = runs.front();
        return {first.imported ? importedJson(runs, runFolder(dataHome(), first.id))
                               : reportOf(first, arguments),
                exit};
    }
    QByteArray text;
    for (const Run& run : runs) {
        text += reportOf(run, arguments) + tr("Stored as run %1.\n").arg(run.id).toUtf8();
    }
    return {text, exit};
}

} // namespace

Subcommand importCommand() {
    return {
        "import",
        {"FILE..."},
        tr("Store a CI log, test or benchmark results, or another machine's bundle"),
        {{"project", tr("The project it belongs to. Default: this folder's, if any"), "REPO"},
         {"into", tr("Merge a bundle into this round. Default: the one of its release"), "ROUND"},
         {"new-round", tr("Keep a bundle as a round of its own")}},
        importFiles};
}

} // namespace shakedown::cli
