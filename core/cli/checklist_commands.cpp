#include "cli/commands.h"
#include "jobs/checklist/nightly.h"
#include "jobs/checklist/slurm_cells.h"
#include "jobs/checklist/source.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/glob.h"
#include "model/text.h"
#include "reports/json_report.h"

#include <QFileInfo>

namespace shakedown::cli {
namespace {

qa::RoundWatcher roundProgress() {
    return {[](const qa::RoundRecord& record) {
                if (const auto* result = std::get_if<qa::CellResult>(&record)) {
                    const QString cell = dotted({result->entry, result->check});
                    tell(QString("  %1: %2").arg(nameOf(result->status), cell));
                }
            },
            [shown = QString()](const qa::Activity& now) mutable {
                const QString line = dotted({now.entry, now.text});
                if (std::exchange(shown, line) != line) {
                    tell(line + "...");
                }
            }};
}

qa::RoundRequest roundRequestFrom(const Arguments& arguments) {
    const QFileInfo file(arguments.operand());
    const bool inRepository = !file.exists() && arguments.has("repo");
    return {.file = inRepository ? arguments.operand() : file.absoluteFilePath(),
            .project = arguments.value("repo"),
            .ref = arguments.value("ref"),
            .channel = arguments.value("channel")};
}

/// Jobs that an earlier start left with Slurm are followed, not submitted again.
qa::Round roundToRun(const Arguments& arguments, bool onSlurm, const std::stop_token& stop) {
    const qa::RoundRequest request = roundRequestFrom(arguments);
    if (arguments.has("fetch")) {
        qa::fetchProjectOf(request, stop);
    }
    const bool resumes = arguments.has("resume");
    const std::optional<qa::Standing> latest =
        resumes || onSlurm ? qa::latestRoundOf(request, stop) : std::nullopt;
    const bool current = latest && latest->outdated.isEmpty();
    if (current && (resumes || !qa::activeJobs(latest->round).isEmpty())) {
        return latest->round;
    }
    if (resumes) {
        throw Error::input({.code = "round-outdated",
                            .summary = latest ? tr("The latest round is out of date.")
                                              : tr("This checklist has no round to resume."),
                            .evidence = latest ? latest->outdated : QStringList(),
                            .remedy = tr("Leave out --resume to start a new one.")});
    }
    return qa::startRound(request, stop);
}

QList<qa::EntryWork> workOf(const qa::Round& round, const Arguments& arguments) {
    const QRegularExpression chosen = globRegex(arguments.value("entry", "*"));
    if (std::ranges::none_of(round.entries, [&chosen](const qa::MatrixEntry& entry) {
            return entry.name.contains(chosen);
        })) {
        throw usageError(tr("No entry is named “%1”.").arg(arguments.value("entry")));
    }
    const bool repeats = arguments.has("resume");
    return qa::workFor(round, [&](const qa::GridLine& line, qsizetype check) {
        const qa::GridCell& cell = line.cells[check];
        return line.entry.name.contains(chosen) && cell.isOpen() && (repeats || !cell.result);
    });
}

void runOnCluster(const qa::Round& round, const Arguments& arguments, const std::stop_token& stop) {
    try {
        qa::runOnSlurm(round.id, workOf(round, arguments),
                       {arguments.value("partition"), arguments.value("account"),
                        arguments.value("time-limit")},
                       roundProgress(), stop);
    } catch (const Cancelled&) {
        qa::cancelSlurmJobs(round.id, {});
        throw;
    }
}

Answer performChecklist(const Arguments& arguments, const std::stop_token& stop) {
    const QString place = arguments.value("on", "local");
    if (place != "local" && place != "slurm") {
        throw usageError(tr("--on takes local or slurm, not “%1”.").arg(place));
    }
    const qa::Round round = roundToRun(arguments, place == "slurm", stop);
    try {
        if (place == "slurm") {
            runOnCluster(round, arguments, stop);
        } else {
            qa::runHere(round.id, workOf(round, arguments), roundProgress(), stop);
        }
    } catch (const Cancelled&) {
        return {reportOf(qa::recordedStanding(round.id), arguments), Exit::Interrupted};
    }
    const qa::Standing standing = qa::standingOf(round.id, stop);
    if (arguments.has("dashboard")) {
        qa::writeDashboard(standing, arguments.value("dashboard"));
    }
    if (arguments.has("notify")) {
        qa::notify(round.checklist.name, standing.grid.sentence);
    }
    constexpr std::array exits{Exit::Good, Exit::Failed, Exit::Blocked};
    return {reportOf(standing, arguments),
            exits.at(static_cast<std::size_t>(standing.grid.verdict))};
}

Answer runChecklist(const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.has("home")) {
        qputenv("SHAKEDOWN_HOME", arguments.value("home").toLocal8Bit());
    }
    try {
        return performChecklist(arguments, stop);
    } catch (const Error& error) {
        if (arguments.has("notify")) {
            qa::notify(QFileInfo(arguments.operand()).fileName(), error.diagnosis().summary);
        }
        if (arguments.has("dashboard")) {
            qa::writeDashboardError(error.diagnosis(), arguments.value("dashboard"));
        }
        throw;
    }
}

Answer runSubmittedJob(const Arguments& arguments, const std::stop_token& stop) {
    qa::performSlurmJob(arguments.operand(), roundProgress(), stop);
    return {arguments.json() ? valuesJson({{"path", arguments.operand()}}) : QByteArray()};
}

} // namespace

std::vector<Subcommand> checklistCommands() {
    const QList<QCommandLineOption> options{
        {"repo", tr("The repository that it builds. Default: the one that holds FILE"), "REPO"},
        {"ref", tr("The revision under test. Default: the working copy"), "R"},
        {"fetch", tr("Fetch from the repository's remotes first")},
        {"channel", tr("Only the matrix entries of this channel"), "NAME"},
        {"entry", tr("Run only these entries, and leave the others pending"), "GLOB"},
        {"resume", tr("Run the open cells of the latest round, and start no new one")},
        {"on", tr("local (the default) or slurm"), "PLACE"},
        {"partition", tr("Slurm's, for entries that name none"), "NAME"},
        {"account", tr("Slurm's, for entries that name none"), "NAME"},
        {"time-limit", tr("Slurm's, for entries that give none"), "TIME"},
        {"dashboard", tr("Write the latest rounds there as web pages"), "FOLDER"},
        {"notify", tr("Show the verdict on the desktop")},
        {"home", tr("In place of SHAKEDOWN_HOME, for a scheduler that sets no variables"),
         "FOLDER"}};
    return {{"checklist run", {"FILE"}, tr("Run a release checklist"), options, runChecklist},
            {"checklist job",
             {"FOLDER"},
             tr("What a checklist's Slurm job runs on its node"),
             {},
             runSubmittedJob}};
}

} // namespace shakedown::cli
