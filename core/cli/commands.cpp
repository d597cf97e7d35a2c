#include "cli/commands.h"

#include "jobs/demo.h"
#include "jobs/machine.h"
#include "jobs/measure_more.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "jobs/target_setup.h"
#include "jobs/watch.h"
#include "model/text.h"
#include "reports/json_report.h"
#include "reports/round_reports.h"
#include "reports/text_report.h"
#include "store/store.h"

#include <QFileInfo>

#include <iostream>

namespace shakedown::cli {
namespace {

Answer demo(const Arguments& arguments, const std::stop_token& /*stop*/) {
    writeDemo(arguments.operand());
    const QString folder = QFileInfo(arguments.operand()).absoluteFilePath();
    if (arguments.json()) {
        return {valuesJson({{"path", folder}})};
    }
    return {tr("Wrote the demo to %1, whose README lists its branches.\n").arg(folder).toUtf8()};
}

Answer targets(const Arguments& arguments, const std::stop_token& stop) {
    Recipe recipe = builtInTargets();
    if (!arguments.operand().isEmpty()) {
        const Project project(arguments.operand());
        project.mirror(stop).update();
        recipe = overlaid(sharedRecipe(project, {}, stop), project.settings());
    }
    MachineReport machine = machineReportOf(listDevices(stop));
    completeReport(machine, stop);
    machine.saved = savedTargets(recipe, machine.targets);
    return {arguments.json() ? machineJson(machine) : machineText(machine).toUtf8()};
}

Answer smoke(const Arguments& arguments, const std::stop_token& stop) {
    const auto [target, checks] =
        checkDeviceNow(deviceOf(builtInTargets(), arguments.value("target", "cpu")), stop);
    const bool passed = std::ranges::count(checks, Status::Failed, &SmokeCheck::status) == 0;
    QString text = titleOf(target) + '\n';
    for (const SmokeCheck& check : checks) {
        text += checkText(check);
    }
    return {arguments.json() ? smokeJson(target, checks, passed ? Verdict::Passed : Verdict::Failed)
                             : text.toUtf8(),
            passed ? Exit::Good : Exit::Failed};
}

/// Ends only by throwing Cancelled or an Error.
[[noreturn]] void watch(RunRequest request, const Arguments& arguments,
                        const std::stop_token& stop) {
    requireWatchable(request);
    if (arguments.json()) {
        throw usageError(tr("--watch cannot go with --json, which prints one document."));
    }
    while (true) {
        const Run run = runJob(request, showProgress, stop);
        throwIfCancelled(stop);
        std::cout << runText(run).toStdString() << std::flush;
        tell(tr("Waiting for a change. Ctrl+C stops."));
        waitForChange(request, run.head, stop);
        request.clean = false;
    }
}

Answer performOnEach(const std::vector<RunRequest>& requests, const Arguments& arguments,
                     const std::stop_token& stop) {
    std::vector<Run> runs;
    QString text;
    ErrorKind kind = ErrorKind::Blocked;
    for (const RunRequest& request : requests) {
        tell(tr("Target %1").arg(request.target));
        const Run& run = runs.emplace_back(runJob(request, showProgress, stop));
        text += runText(run) + '\n';
        kind = run.error ? std::min(kind, run.errorKind) : kind;
        if (stop.stop_requested()) {
            break;
        }
    }
    const TargetGrid grid = gridOf(runs);
    return {arguments.json() ? gridJson(grid, runs) : (text + gridText(grid)).toUtf8(),
            stop.stop_requested() ? Exit::Interrupted : exitFor(grid.verdict, kind)};
}

Answer perform(const RunRequest& request, const Arguments& arguments, const std::stop_token& stop) {
    const std::vector<RunRequest> requests = requestsByTarget(request);
    if (arguments.has("watch")) {
        if (requests.size() > 1) {
            throw usageError(tr("--watch takes one target."));
        }
        watch(requests.front(), arguments, stop);
    }
    if (requests.size() > 1) {
        return performOnEach(requests, arguments, stop);
    }
    const Run run = runJob(requests.front(), showProgress, stop);
    return {reportOf(run, arguments), exitFor(run.verdict, run.errorKind)};
}

Answer run(const Arguments& arguments, const std::stop_token& stop) {
    return perform(runRequestFrom(arguments), arguments, stop);
}

Answer compare(const Arguments& arguments, const std::stop_token& stop) {
    if (!arguments.has("base") && !arguments.has("base-target") && !arguments.has("base-use")) {
        throw usageError(tr("`compare` needs --base, --base-target or --base-use."));
    }
    RunRequest request = runRequestFrom(arguments);
    request.base = arguments.has("base") ? std::optional(arguments.value("base")) : std::nullopt;
    request.baseTarget = arguments.value("base-target");
    request.baseUses = arguments.choices("base-use");
    request.mergeBase = arguments.has("merge-base");
    return perform(request, arguments, stop);
}

Answer measure(const Arguments& arguments, const std::stop_token& stop) {
    const Run saved = Store(dataHome()).load(arguments.operand());
    const MeasuredMore more = measureMore(
        {saved.id,
         arguments.has("benchmark") ? arguments.values("benchmark") : undecidedBenchmarks(saved),
         arguments.positiveNumber("measure-budget", longestTimeout)},
        showProgress, stop);
    const Exit exit = more.obstacle ? Exit::Blocked : exitFor(more.run.verdict, more.run.errorKind);
    return {reportOf(more.run, arguments), stop.stop_requested() ? Exit::Interrupted : exit};
}

} // namespace

Exit exitFor(Verdict verdict, ErrorKind kind) {
    const QMap<Verdict, Exit> exits{{Verdict::Passed, Exit::Good},
                                    {Verdict::Failed, Exit::Failed},
                                    {Verdict::Error, exitFor(kind)}};
    return exits.value(verdict, Exit::Interrupted);
}

QByteArray reportOf(const Run& run, const Arguments& arguments) {
    if (!arguments.json()) {
        return runText(run).toUtf8();
    }
    return run.id.isEmpty() ? failureJson(run.error) : runJson(run, runFolder(dataHome(), run.id));
}

QByteArray reportOf(const qa::Standing& standing, const Arguments& arguments) {
    return arguments.json() ? qa::roundJson(standing) : qa::roundText(standing).toUtf8();
}

Exit exitFor(ErrorKind kind) {
    return kind == ErrorKind::Input ? Exit::BadInput : Exit::Blocked;
}

std::vector<Subcommand> subcommands() {
    const QCommandLineOption target("target", tr("A target's id, or an API's name"), "T");
    const QList<QCommandLineOption> baseOptions{
        {"base", tr("The branch, tag or commit to compare with"), "R"},
        {"merge-base", tr("Use the commit where --ref left --base")},
        {"base-target", tr("Run the base on this target. Alone, it compares two targets"), "T"},
        {"base-use", tr("The base's choice of a dependency. Alone, it compares two choices"),
         "NAME=CHOICE"}};
    const QList<QCommandLineOption> measureOptions{
        {"benchmark", tr("May be repeated. Default: all that are inconclusive"), "NAME"},
        {"measure-budget", tr("Time for those that stay undecided. Default: 20"), "SECONDS"}};
    std::vector<Subcommand> all{
        {"demo", {"DIR"}, tr("Write the demo repository"), {}, demo},
        {"targets",
         {"[REPO]"},
         tr("List this machine's devices, and a project's targets"),
         {},
         targets},
        {"smoke", {}, tr("Run a device's built-in checks"), {target}, smoke},
        {"run", {"REPO"}, tr("Check out, build and test"), runOptions(), run},
        {"compare",
         {"REPO"},
         tr("Run, then compare tests and benchmarks with a base"),
         baseOptions + runOptions(),
         compare},
        {"measure-more",
         {"RUN"},
         tr("Add pairs to a saved comparison's benchmarks"),
         measureOptions,
         measure},
    };
    std::ranges::move(causeCommands(), std::back_inserter(all));
    std::ranges::move(ciCommands(), std::back_inserter(all));
    std::ranges::move(checklistCommands(), std::back_inserter(all));
    std::ranges::move(historyCommands(), std::back_inserter(all));
    std::ranges::move(setupCommands(), std::back_inserter(all));
    all.push_back(importCommand());
    all.push_back(exportCommand());
    return all;
}

} // namespace shakedown::cli
