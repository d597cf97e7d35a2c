#include "jobs/stages.h"

#include "hardware/devices.h"
#include "jobs/stopwatch.h"
#include "model/text.h"
#include "reports/text_report.h"
#include "testing/entry_run.h"
#include "testing/test_session.h"

#include <QFileInfo>

namespace shakedown {
namespace {

TestContext contextFor(const RevisionBuild& build, const Transcript& log, EventSink report) {
    return {.logFolder = log.folder(),
            .logPrefix = QFileInfo(log.name()).baseName() + "-",
            .checkout = build.settings().checkout,
            .defaultTimeout = build.defaultTimeout(),
            .stop = log.stop(),
            .report = std::move(report),
            .originals = build.originals()};
}

/// A smoke command is judged as a test is, so that one which runs nothing does not pass.
SmokeCheck runSmokeCommand(const Entry& entry, std::size_t number, const RevisionBuild& build,
                           const Transcript& log) {
    Run seen;
    const TestContext context =
        contextFor(build, log, [&seen](const Event& event) { seen.apply(event); });
    const Stopwatch clock;
    SmokeCheck check{.name = entry.name,
                     .status = EntryRun(entry, context, QString::number(number + 1)).run()};
    check.seconds = clock.seconds();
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
                const EventSink& report, const Transcript& log, int jobs) {
    SessionSettings settings = build.sessionSettings();
    settings.jobs = jobs > 0 ? jobs : settings.jobs;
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

} // namespace shakedown
