#include "jobs/stages.h"

#include "building/switches.h"
#include "hardware/devices.h"
#include "model/text.h"
#include "perf/comparison.h"
#include "reports/text_report.h"
#include "testing/entry_run.h"
#include "testing/test_session.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRandomGenerator>

namespace shakedown {
namespace {

TestContext contextFor(const RevisionBuild& build, const Transcript& log, EventSink report) {
    return {.logFolder = log.folder(),
            .logPrefix = QFileInfo(log.name()).baseName() + "-",
            .checkout = build.settings().checkout,
            .defaultTimeout = build.defaultTimeout(),
            .stop = log.stop(),
            .report = std::move(report)};
}

/// A smoke command is judged as a test is, so that one which runs nothing does not pass.
SmokeCheck runSmokeCommand(const Entry& entry, std::size_t number, const RevisionBuild& build,
                           const Transcript& log) {
    Run seen;
    const TestContext context =
        contextFor(build, log, [&seen](const Event& event) { seen.apply(event); });
    QElapsedTimer clock;
    clock.start();
    SmokeCheck check{.name = entry.name,
                     .status = EntryRun(entry, context, QString::number(number + 1)).run()};
    check.seconds = static_cast<double>(clock.elapsed()) / 1000;
    check.detail = tr("Exit code 0");
    for (const TestResult& test : seen.tests) {
        check.output = {.file = test.output.file.isEmpty() ? check.output.file : test.output.file};
        if (test.status == Status::Failed || test.reason == Reason::NoCases) {
            check.status = Status::Failed;
            check.detail = test.reason == Reason::NoCases ? tr("It found no case to run")
                                                          : test.failure.message;
            return check;
        }
    }
    if (seen.totals.passed == 0) {
        check.status = Status::Skipped;
        check.detail = tr("All its cases were skipped");
    }
    return check;
}

std::vector<Measurable> measurablesIn(const RevisionBuild& build, Side side,
                                      const Transcript& log) {
    std::vector<Measurable> all;
    for (const BenchmarkProgram& program : build.benchmarks()) {
        // The user's settings apply to both sides, and may name a program that is new.
        const QString& path = program.command.program;
        if (side == Side::Head || !QDir::isAbsolutePath(path) || QFile::exists(path)) {
            std::ranges::move(measurablesOf(program, log, build.defaultTimeout()),
                              std::back_inserter(all));
        }
    }
    return all;
}

Diagnosis noBenchmarks(const RevisionBuild& head) {
    const Variables switches = benchmarkSwitches(head.model().options);
    return {.code = "no-benchmarks",
            .summary = tr("No benchmarks were found, so speed was not compared."),
            .remedy = switches.isEmpty()
                          ? tr("Google Benchmark programs are found by themselves. Name any other "
                               "program in Options or in shakedown.json.")
                          : tr("The project may build some with %1.").arg(switchesText(switches)),
            .defines = switches};
}

} // namespace

EventSink SideRun::sink() {
    return [this](const Event& event) {
        if (std::holds_alternative<StageProgressed>(event)) {
            m_progress(event);
        } else {
            const std::scoped_lock lock(m_mutex);
            m_run.apply(event);
        }
    };
}

std::vector<SmokeCheck> checkDevice(const Target& target, const Variables& environment,
                                    const QString& run, const std::stop_token& stop) {
    Target pinned = target;
    pinned.index = visibleIndexOf(target);
    std::vector<SmokeCheck> checks = smokeTest(pinned, stop, environment);
    Store(dataHome()).addChecks(target, {QDateTime::currentDateTime(), target.driver, run, checks});
    return checks;
}

Status runSmoke(const RevisionBuild& build, const Target& target, const EventSink& report,
                const Transcript& log) {
    const QString run = QFileInfo(log.folder()).fileName();
    for (const SmokeCheck& check :
         checkDevice(target, build.settings().environment, run, log.stop())) {
        log.write(checkText(check).trimmed());
        report(check);
        if (check.status == Status::Failed) {
            throw Error::blocked({.code = "device-failed",
                                  .summary = tr("%1 failed its smoke test.").arg(titleOf(target)),
                                  .evidence = {check.name + ": " + check.detail},
                                  .remedy = tr("Check its driver, or choose other hardware.")});
        }
    }
    Status status = Status::Passed;
    const std::vector<Entry> commands = build.smokeCommands();
    for (std::size_t i = 0; i < commands.size(); ++i) {
        report(StageProgressed{{qint64(i), std::ssize(commands), commands[i].name}});
        log.write("$ " + shellLine(commands[i].command));
        const SmokeCheck check = runSmokeCommand(commands[i], i, build, log);
        log.write(checkText(check).trimmed());
        report(check);
        status = check.status == Status::Failed ? Status::Failed : status;
    }
    return status;
}

void runTests(const RevisionBuild& build, TestHistory& history, const EventSink& report,
              const Transcript& log, const std::optional<GpuWatch>& gpu) {
    report(StageProgressed{{.activity = tr("Listing tests")}});
    TestContext context = contextFor(build, log, report);
    context.repetition = build.repetition();
    context.gpu = gpu;
    runEntries(build.tests(history, log), build.sessionSettings(), context, log, history);
}

void runExactly(const std::vector<Entry>& entries, const RevisionBuild& build, TestHistory& history,
                const EventSink& report, const Transcript& log) {
    SessionSettings settings = build.sessionSettings();
    settings.exact = true;
    runEntries(entries, settings, contextFor(build, log, report), log, history);
}

TestChanges compareTests(const Run& base, const Run& head) {
    TestChanges changes;
    for (const TestResult& test : head.tests) {
        if (test.status == Status::Failed) {
            const TestResult* before = base.test(test.id);
            const bool failedBefore = before != nullptr && before->status == Status::Failed;
            (failedBefore ? changes.stillFailing : changes.newlyFailing) << test.id;
        }
    }
    // A failing test that was removed or is now skipped is not fixed.
    for (const TestResult& before : base.tests) {
        const TestResult* now = head.test(before.id);
        const bool wholeEntryPasses = now == nullptr && before.id.name == before.id.entry &&
                                      head.entries.value(before.id.entry).status == Status::Passed;
        if (before.status == Status::Failed &&
            (wholeEntryPasses || (now != nullptr && now->status == Status::Passed))) {
            changes.fixed << before.id;
        }
    }
    return changes;
}

void runBenchmarks(const RevisionBuild& base, const RevisionBuild& head, const EventSink& report,
                   const Transcript& log) {
    const std::vector<Measurable> before = measurablesIn(base, Side::Base, log);
    const std::vector<Measurable> after = measurablesIn(head, Side::Head, log);
    if (before.empty() && after.empty()) {
        report(Note{StageName::Benchmarks, noBenchmarks(head)});
        return;
    }
    if (!isOptimised(head.settings().buildType)) {
        report(
            Note{StageName::Benchmarks,
                 {.code = "unoptimised-benchmarks",
                  .summary = tr("These times are from a %1 build.").arg(head.settings().buildType),
                  .remedy = tr("Compare Release builds to see what users would.")}});
    }
    compareBenchmarks(before, after, report, QRandomGenerator::global()->generate());
}

} // namespace shakedown
