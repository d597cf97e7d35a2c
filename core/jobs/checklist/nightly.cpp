#include "jobs/checklist/nightly.h"

#include "formats/json.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/lock.h"
#include "process/programs.h"
#include "scheduling/notification.h"
#include "scheduling/scheduler.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// What was last asked of a scheduler.
struct NightlyRecord {
    Nightly nightly;
    QString scheduler;
    QString program;
};

QString nightliesFolder() {
    return dataHome() + "/nightly";
}

/// Several data folders share the user's scheduler.
QString nightlyName(const RoundRequest& request) {
    return "shakedown-" +
           digestOf(QStringList{dataHome(), request.project, request.file}.join('\n').toUtf8());
}

QString nightlyFolder(const RoundRequest& request) {
    return nightliesFolder() + "/" + nightlyName(request);
}

QString nightlyRecordIn(const QString& folder) {
    return folder + "/nightly.json";
}

std::optional<NightlyRecord> readNightly(const QString& folder) {
    if (!QFileInfo::exists(nightlyRecordIn(folder))) {
        return {};
    }
    const Json json = parseJson(readFile(nightlyRecordIn(folder)));
    return NightlyRecord{{.request = {textOf(json, "file"), textOf(json, "project"),
                                      textOf(json, "ref"), textOf(json, "channel")},
                          .time = QTime::fromString(textOf(json, "time"), "HH:mm"),
                          .onSlurm = member(json, "slurm") == true,
                          .fetches = member(json, "fetch") == true,
                          .dashboard = textOf(json, "dashboard")},
                         textOf(json, "scheduler"),
                         textOf(json, "program")};
}

void writeNightly(const NightlyRecord& record) {
    const Nightly& nightly = record.nightly;
    const Json json{{"file", nightly.request.file},
                    {"project", nightly.request.project},
                    {"ref", nightly.request.ref},
                    {"channel", nightly.request.channel},
                    {"time", nightly.time.toString("HH:mm")},
                    {"slurm", nightly.onSlurm},
                    {"fetch", nightly.fetches},
                    {"dashboard", nightly.dashboard},
                    {"scheduler", record.scheduler},
                    {"program", record.program}};
    writeFile(nightlyRecordIn(nightlyFolder(nightly.request)), jsonText(json, 2));
}

/// Only what decides which programs and libraries are found, as the rest may hold secrets.
Variables nightlyVariables() {
    Variables variables = desktopVariables();
    variables.insert("SHAKEDOWN_HOME", dataHome());
    for (const char* name : {"PATH", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "SLURM_CONF"}) {
        if (!qEnvironmentVariableIsEmpty(name)) {
            variables.insert(name, qEnvironmentVariable(name));
        }
    }
    return variables;
}

DailyJob nightlyJob(const NightlyRecord& record) {
    const Nightly& nightly = record.nightly;
    const RoundRequest& request = nightly.request;
    QStringList words{"checklist", "run", request.file};
    const auto addOption = [&words](const char* option, const QString& value) {
        if (!value.isEmpty()) {
            words << option << value;
        }
    };
    addOption("--repo", request.project);
    addOption("--ref", request.ref);
    addOption("--channel", request.channel);
    addOption("--on", nightly.onSlurm ? "slurm" : "");
    if (nightly.fetches) {
        words << "--fetch";
    }
    words << "--dashboard" << dashboardFolderOf(nightly) << "--notify";
    const QString folder = nightlyFolder(request);
    return {nightlyName(request),
            {record.program, words, folder, nightlyVariables()},
            nightly.time,
            folder};
}

void requireSchedulable(const Nightly& nightly) {
    const QString dashboard = dashboardFolderOf(nightly);
    const auto refuse = [](const QString& summary, const QString& remedy) {
        throw Error::input({.code = "not-scheduled", .summary = summary, .remedy = remedy});
    };
    if (nightly.request.file.isEmpty()) {
        refuse(tr("This checklist has no file on this machine."),
               tr("Schedule it on the machine that has its file."));
    }
    if (!nightly.time.isValid()) {
        refuse(tr("That is no time of day."), tr("Write it as 02:00 or 23:30."));
    }
    if (!QDir::isAbsolutePath(dashboard)) {
        refuse(tr("The dashboard's folder %1 is not a full path.").arg(dashboard),
               tr("Choose a folder, or leave it empty."));
    }
    for (const QFileInfo& folder : entriesOf(nightliesFolder())) {
        const std::optional<NightlyRecord> other = readNightly(folder.filePath());
        if (other && folder.fileName() != nightlyName(nightly.request) &&
            dashboardFolderOf(other->nightly).compare(dashboard, systemCase) == 0) {
            refuse(tr("%1 is the dashboard of %2.").arg(dashboard, other->nightly.request.file),
                   tr("Choose another folder."));
        }
    }
    requireDashboardFolder(dashboard);
    makeFolder(dashboard);
    if (!QFileInfo(dashboard).isWritable()) {
        refuse(tr("You may not write to %1.").arg(dashboard), tr("Choose another folder."));
    }
}

JobHealth nightlyHealth(const NightlyRecord& record, const DailyJob& job,
                        const std::stop_token& stop) {
    const Scheduler* scheduler = schedulerTitled(record.scheduler);
    if (scheduler == nullptr) {
        return {.problem = tr("%1 is damaged.").arg(nightlyRecordIn(job.folder))};
    }
    if (!QFileInfo::exists(record.program)) {
        return {.problem = tr("It runs %1, which is no longer there.").arg(record.program)};
    }
    try {
        return scheduler->healthOf(job.name, stop);
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
}

} // namespace

QString dashboardFolderOf(const Nightly& nightly) {
    return nightly.dashboard.isEmpty() ? nightlyFolder(nightly.request) + "/dashboard"
                                       : QDir::cleanPath(nightly.dashboard);
}

QStringList variablesLostAtNight() {
    static const QRegularExpression ofPackages(
        R"(\A(?:PIP_\w*(?:INDEX|LINKS)\w*|(?:CONDA|MAMBA)_CHANNEL\w+|HTTPS?_PROXY)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return QProcessEnvironment::systemEnvironment().keys().filter(ofPackages);
}

std::optional<ScheduledNightly> nightlyOf(const RoundRequest& request,
                                          const std::stop_token& stop) {
    std::optional<NightlyRecord> record = readNightly(nightlyFolder(request));
    if (!record) {
        return {};
    }
    record->nightly.request.file = request.file;
    record->nightly.request.project = request.project;
    const DailyJob job = nightlyJob(*record);
    const JobHealth health = nightlyHealth(*record, job, stop);
    return ScheduledNightly{record->nightly, record->scheduler, health.problem, health.caveat,
                            job.log()};
}

ScheduledNightly schedule(const Nightly& nightly, const std::stop_token& stop) {
    const QString folder = nightlyFolder(nightly.request);
    makeFolder(folder);
    const Lock lock(nightliesFolder() + "/lock", stop);
    const Scheduler& scheduler = systemScheduler(stop);
    requireSchedulable(nightly);
    const NightlyRecord record{nightly, scheduler.title(), companionProgram("shakedown-cli")};
    const QString before = readNightly(folder).value_or(NightlyRecord()).scheduler;
    throwIfCancelled(stop);
    scheduler.add(nightlyJob(record));
    if (const Scheduler* other = schedulerTitled(before); other != nullptr && other != &scheduler) {
        try {
            other->remove(nightlyName(nightly.request));
        } catch (const Error&) {
            scheduler.remove(nightlyName(nightly.request)); // Or it would run twice each night.
            throw;
        }
    }
    writeNightly(record);
    return nightlyOf(nightly.request, stop).value();
}

void unschedule(const RoundRequest& request, const std::stop_token& stop) {
    const QString folder = nightlyFolder(request);
    makeFolder(nightliesFolder());
    const Lock lock(nightliesFolder() + "/lock", stop);
    if (const std::optional<NightlyRecord> record = readNightly(folder)) {
        const Scheduler* recorded = schedulerTitled(record->scheduler);
        (recorded != nullptr ? *recorded : systemScheduler(stop)).remove(nightlyName(request));
        // With its script gone, it ends even if a scheduler that is out of reach still has it.
        for (const QFileInfo& file : entriesOf(folder)) {
            if (file.isFile() && file.filePath() != DailyJob{.folder = folder}.log()) {
                removePath(file.filePath());
            }
        }
    }
}

void notify(const QString& title, const QString& text) {
    try {
        showNotification(title, text);
    } catch (const std::exception& failure) {
        qWarning("%s", failure.what());
    }
}

} // namespace shakedown::qa
