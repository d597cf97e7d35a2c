// The commands that get a machine ready, and keep its disk in order.
#include "cli/commands.h"
#include "environment/cache.h"
#include "jobs/disk_use.h"
#include "jobs/setup_job.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "reports/setup_report_text.h"

namespace shakedown::cli {
namespace {

void unseen(const Progress& /*progress*/) {}

Answer doctor(const Arguments& arguments, const std::stop_token& stop) {
    const RunRequest request = runRequestFrom(arguments);
    if (request.targets.size() > 1) {
        throw usageError(tr("`doctor` takes one target."));
    }
    const SetupReport setup = arguments.operands().isEmpty() ? diagnoseMachine(request.target, stop)
                                                             : diagnoseSetup(request, stop);
    return {arguments.json() ? setupJson(setup) : setupText(setup).toUtf8(),
            setup.gaps() == 0 ? Exit::Good : Exit::Failed};
}

Answer settings(const Arguments& arguments, const std::stop_token& /*stop*/) {
    const Project project(arguments.operand());
    if (arguments.has("import")) {
        importSettings(project, arguments.value("import"));
    }
    const QByteArray text = sharedSettingsText(project);
    if (!arguments.has("output")) {
        return {text};
    }
    writeFile(arguments.value("output"), text);
    const QString path = QFileInfo(arguments.value("output")).absoluteFilePath();
    return {arguments.json() ? valuesJson({{"path", path}}) : tr("Wrote %1.\n").arg(path).toUtf8()};
}

Answer disk(const Arguments& arguments, const std::stop_token& stop) {
    if (const QString limit = arguments.value("limit"); !limit.isEmpty()) {
        setDiskLimit(limit == "none" ? 0 : gigabytesIn(limit));
    }
    Cache cache(dataHome(), stop);
    if (const QString folder = arguments.value("move-cache"); !folder.isEmpty()) {
        cache.moveTo(folder == "home" ? QString() : QFileInfo(folder).absoluteFilePath());
    }
    const QList<DiskItem> items = diskItems(stop, unseen);
    const QString limit =
        diskLimit() > 0 ? tr(", with a limit of %1").arg(bytesText(diskLimit())) : "";
    return {arguments.json()
                ? diskJson("items", items)
                : (diskText(items) + tr("%1 in all%2. The cache is in %3.\n")
                                         .arg(bytesText(bytesOf(items)), limit, cache.folder()))
                      .toUtf8()};
}

Answer clean(const Arguments& arguments, const std::stop_token& stop) {
    QStringList kinds = arguments.values("kind");
    QStringList known = allNames<DiskKind>();
    known.removeAll(nameOf(DiskKind::History));
    if (!std::ranges::all_of(kinds,
                             [&known](const QString& kind) { return known.contains(kind); })) {
        throw usageError(tr("--kind takes one of: %1.").arg(known.join(", ")));
    }
    if (arguments.has("to") && !kinds.isEmpty()) {
        throw usageError(tr("Give either --to or --kind."));
    }
    const qint64 limit = gigabytesIn(arguments.value("to"));
    kinds = kinds.isEmpty() ? QStringList{"builds", "workspaces"} : kinds;
    QList<DiskItem> items = diskItems(stop, unseen);
    if (limit > 0) {
        items = itemsBeyond(items, limit);
    } else {
        items.removeIf([&kinds](const DiskItem& item) {
            return !kinds.contains(nameOf(item.kind)) || !item.keptBecause.isEmpty();
        });
    }
    const bool dry = arguments.has("dry-run");
    items = dry ? items : removeItems(items, stop, unseen);
    const QString sum =
        (dry ? tr("This would free %1.\n") : tr("Freed %1.\n")).arg(bytesText(bytesOf(items)));
    return {arguments.json() ? diskJson(dry ? "items" : "removed", items)
                             : (diskText(items) + sum).toUtf8()};
}

} // namespace

std::vector<Subcommand> setupCommands() {
    QList<QCommandLineOption> doctorOptions = runOptions();
    doctorOptions.removeIf([](const QCommandLineOption& option) {
        return !QStringList{"ref",    "merge-into", "target", "build-type", "toolchain",
                            "define", "env",        "use",    "recipe"}
                    .contains(option.names().last());
    });
    return {{"doctor",
             {"[REPO]"},
             tr("Check prerequisites, and say how to get those that are missing"),
             doctorOptions,
             doctor},
            {"settings",
             {"REPO"},
             tr("Print your settings for a project, as a recipe to share"),
             {{"output", tr("Write them to this file"), "FILE"},
              {"import", tr("First lay a shared file over them"), "FILE"}},
             settings},
            {"disk",
             {},
             tr("Show what builds, workspaces, caches and logs use"),
             {{"limit", tr("Clean down to this size after each run, or none"), "GB"},
              {"move-cache", tr("Move the cache into this folder, or back: home"), "DIR"}},
             disk},
            {"clean",
             {},
             tr("Remove builds and workspaces"),
             {{"kind", tr("Remove these instead; may be repeated. `disk` lists the kinds"), "KIND"},
              {"to", tr("Remove what was unused for longest, down to this size"), "GB"},
              {"dry-run", tr("Only say what would go")}},
             clean}};
}

} // namespace shakedown::cli
