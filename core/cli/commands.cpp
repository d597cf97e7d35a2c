#include "cli/commands.h"

#include "environment/toolchains.h"
#include "hardware/devices.h"
#include "jobs/demo.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "jobs/watch.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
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
    return {tr("Wrote the demo to %1, with the branches main, wrong-result and slower.\n")
                .arg(folder)
                .toUtf8()};
}

Answer targets(const Arguments& arguments, const std::stop_token& stop) {
    std::vector<Target> found;
    QMap<Api, QString> unavailable;
    QString text;
    for (const ApiDevices& devices : listDevices(stop)) {
        for (const Target& target : devices.targets) {
            found.push_back(target);
            text += target.id.leftJustified(10) + titleOf(target) + ", " + target.driver + '\n';
        }
        if (devices.targets.empty()) {
            unavailable.insert(devices.api, devices.whyNone);
            text += QString(nameOf(devices.api)).leftJustified(10) +
                    tr("unavailable: %1\n").arg(devices.whyNone);
        }
    }
    QList<Fact> toolchains;
    for (const Toolchain& toolchain : findToolchains({}, stop)) {
        toolchains << Fact{toolchain.id, toolchain.title};
        text += tr("toolchain %1: %2\n").arg(toolchain.id, toolchain.title);
    }
    return {arguments.json() ? targetsJson(found, unavailable, toolchains) : text.toUtf8()};
}

Answer smoke(const Arguments& arguments, const std::stop_token& stop) {
    const Target target = findTarget(arguments.value("target", "cpu"), stop);
    const std::vector<SmokeCheck> checks = smokeTest(target, stop);
    const bool passed = std::ranges::count(checks, Status::Failed, &SmokeCheck::status) == 0;
    QString text = titleOf(target) + '\n';
    for (const SmokeCheck& check : checks) {
        text += checkText(check);
    }
    return {arguments.json() ? smokeJson(target, checks, passed ? Verdict::Passed : Verdict::Failed)
                             : text.toUtf8(),
            passed ? Exit::Good : Exit::Failed};
}

QByteArray reportOf(const Run& run, const Arguments& arguments) {
    if (!arguments.json()) {
        return runText(run).toUtf8();
    }
    return run.id.isEmpty() ? failureJson(run.error) : runJson(run, runFolder(dataHome(), run.id));
}

void showProgress(const Event& event) {
    if (const auto* started = std::get_if<StageStarted>(&event)) {
        std::cerr << titleOf(started->stage).toStdString() << "...\n";
    } else if (const auto* finished = std::get_if<StageFinished>(&event)) {
        std::cerr << "  " << nameOf(finished->status) << ", "
                  << durationText(finished->seconds).toStdString() << '\n';
    } else if (const auto* test = std::get_if<TestResult>(&event)) {
        if (test->status == Status::Failed && test->attempts.size() < 2) {
            std::cerr << "  fails: " << test->id.name.toStdString() << '\n';
        }
    }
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
        std::cerr << tr("Waiting for a change. Ctrl+C stops.\n").toStdString();
        waitForChange(request, run.head, stop);
        request.clean = false;
    }
}

Answer perform(const RunRequest& request, const Arguments& arguments, const std::stop_token& stop) {
    if (arguments.has("watch")) {
        watch(request, arguments, stop);
    }
    const Run run = runJob(request, showProgress, stop);
    const QMap<Verdict, Exit> exits{{Verdict::Passed, Exit::Good},
                                    {Verdict::Failed, Exit::Failed},
                                    {Verdict::Error, exitFor(run.errorKind)}};
    return {reportOf(run, arguments), exits.value(run.verdict, Exit::Interrupted)};
}

Answer run(const Arguments& arguments, const std::stop_token& stop) {
    return perform(runRequestFrom(arguments), arguments, stop);
}

Answer compare(const Arguments& arguments, const std::stop_token& stop) {
    if (!arguments.has("base")) {
        throw usageError(tr("`compare` needs --base."));
    }
    RunRequest request = runRequestFrom(arguments);
    request.base = arguments.value("base");
    request.mergeBase = arguments.has("merge-base");
    return perform(request, arguments, stop);
}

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

Answer exportRun(const Arguments& arguments, const std::stop_token& /*stop*/) {
    if (const QString format = arguments.value("format", "junit"); format != "junit") {
        throw usageError(tr("There is no export format “%1”. Use junit.").arg(format));
    }
    const Run saved = Store(dataHome()).load(arguments.operand());
    const QByteArray report = junitReport(saved, runFolder(dataHome(), saved.id));
    const QString path = arguments.value("output");
    if (path.isEmpty()) {
        return {arguments.json() ? valuesJson({{"id", saved.id}, {"report", report}}) : report};
    }
    writeFile(path, report);
    return {arguments.json()
                ? valuesJson({{"id", saved.id}, {"path", QFileInfo(path).absoluteFilePath()}})
                : QByteArray()};
}

} // namespace

Exit exitFor(ErrorKind kind) {
    return kind == ErrorKind::Input ? Exit::BadInput : Exit::Blocked;
}

std::vector<Subcommand> subcommands() {
    const QCommandLineOption target("target", tr("A target's id, or an API's name"), "T");
    const QList<QCommandLineOption> baseOptions{
        {"base", tr("The branch, tag or commit to compare with"), "R"},
        {"merge-base", tr("Use the commit where --ref left --base")}};
    const QList<QCommandLineOption> exportOptions{
        {"format", "junit", "FORMAT"}, {"output", tr("Default: standard output"), "FILE"}};
    return {
        {"demo", {"DIR"}, tr("Write the demo repository"), {}, demo},
        {"targets", {}, tr("List this machine's devices"), {}, targets},
        {"smoke", {}, tr("Run a device's built-in checks"), {target}, smoke},
        {"run", {"REPO"}, tr("Check out, build and test"), runOptions(), run},
        {"compare",
         {"REPO"},
         tr("Run, then compare tests and benchmarks with a base"),
         baseOptions + runOptions(),
         compare},
        {"runs", {"[REPO]"}, tr("List saved runs, newest first"), {}, runs},
        {"show", {"RUN"}, tr("Print a saved run"), {}, show},
        {"export", {"RUN"}, tr("Write a saved run as a report"), exportOptions, exportRun},
    };
}

} // namespace shakedown::cli
