#include "jobs/gpu_evidence.h"

#include "hardware/devices.h"
#include "hardware/hooks.h"
#include "hardware/pinning.h"
#include "jobs/stages.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

/// A test may name layers of its own, which must be kept. Most do not, and share one answer.
std::function<Variables(const Variables&)> hookFor(const QString& api, const Variables& usual,
                                                   const QString& folder) {
    return [=, hook = hookEnvironment(api, usual, folder)](const Variables& environment) {
        const bool same = std::ranges::all_of(hook.keys(), [&](const QString& name) {
            return variableOf(environment, name) == variableOf(usual, name);
        });
        return same ? hook : hookEnvironment(api, environment, folder);
    };
}

/// Empty if the hook works.
QString whyUnwatched(const Target& target, const Variables& environment, const Launcher& launcher,
                     const GpuWatch& watch, const Transcript& log) {
    const QString api = titleOf(target.api);
    if (launcher.isolates() || launcher.kind == LauncherKind::Wine) {
        return tr("No hook reaches programs under %1").arg(titleOf(launcher.kind));
    }
    if (variableOf(environment, "SHAKEDOWN_GPU_HOOK") == "off") {
        return tr("SHAKEDOWN_GPU_HOOK is off");
    }
    Command probe{.environment = environment};
    if (watch.hook(probe.environment).isEmpty()) {
        return target.api == Api::Cuda
                   ? tr("CUPTI, which comes with the CUDA toolkit, was not found or is in use")
                   : tr("%1 has no hook").arg(api);
    }
    GpuTrace trace(watch, probe, log.path() + ".probe.gpu", {});
    TestResult seen;
    if (runsAKernel(target, log.stop(), probe.environment, launcher)) {
        trace.describeProgram(seen);
    }
    return seen.gpu == GpuUse::WorkSubmitted
               ? QString()
               : tr("The %1 hook did not see a kernel of Shakedown's own").arg(api);
}

/// The entries with these names, in `environment`, and the fixtures.
std::vector<Entry> chosenFrom(std::vector<Entry> entries, const QSet<QString>& names,
                              const Variables& environment) {
    std::erase_if(entries, [&names](const Entry& entry) {
        return !names.contains(entry.name) && entry.rules.fixturesSetUp.isEmpty() &&
               entry.rules.fixturesCleanedUp.isEmpty();
    });
    for (Entry& entry : entries) {
        entry.command.environment = overlaidEnvironment(entry.command.environment, environment);
        entry.findCommandAgain = nullptr; // It would lose that.
    }
    return entries;
}

bool passes(const Run& run, const TestId& id) {
    const TestResult* test = run.test(id);
    return test != nullptr && test->status == Status::Passed;
}

} // namespace

std::optional<GpuWatch> gpuWatchFor(const RevisionBuild& build, const EventSink& report,
                                    const Transcript& log) {
    return gpuWatchFor(build.target(), build.settings().environment, build.launcher(), report, log);
}

std::optional<GpuWatch> gpuWatchFor(const Target& target, const Variables& environment,
                                    const Launcher& launcher, const EventSink& report,
                                    const Transcript& log) {
    if (target.api == Api::Cpu) {
        return std::nullopt;
    }
    GpuWatch watch{target.device, hookFor(nameOf(target.api), environment, log.folder())};
    const QString why = whyUnwatched(target, environment, launcher, watch, log);
    if (!why.isEmpty()) {
        watch.hook = nullptr;
        report(
            Note{StageName::Tests,
                 {.code = "gpu-use-unknown",
                  .summary = tr("%1, so Shakedown cannot see whether tests use the GPU.").arg(why),
                  .remedy = tr("A control run hides the devices, and lists the GPU tests that "
                               "pass anyway.")}});
    }
    report(Fact{"GPU hook", why.isEmpty() ? tr("on, and seen to work") : why});
    return watch;
}

Variables hidingDevices(Api api, const Variables& environment, const Transcript& log) {
    const QString empty = log.path() + ".no-drivers";
    makeFolder(empty);
    return hidingAll(api, environment, empty, log.stop());
}

void rememberGpuUse(const Run& run, TestHistory& history) {
    QHash<QString, bool> leftAlone;
    for (const TestResult& test : run.tests) {
        const bool alone = test.status == Status::Passed && test.gpu == GpuUse::NotObserved;
        leftAlone[test.id.entry] = leftAlone.value(test.id.entry, true) && alone;
    }
    for (const auto& [entry, alone] : leftAlone.asKeyValueRange()) {
        // Its other cases may use the device.
        history[entry].leftGpuAlone =
            alone && run.request.filter.isEmpty() && run.request.cases.isEmpty();
    }
}

ControlResult runControl(const RevisionBuild& build, const Run& run, const TestHistory& history,
                         const EventSink& progress, const Transcript& log) {
    const Variables hiding = hidingDevices(build.target().api, build.settings().environment, log);
    // By their labels alone, as what was seen earlier is what this run checks.
    TestHistory scratch = history;
    for (PastEntry& past : scratch) {
        past.leftGpuAlone = false;
    }
    const std::vector<Entry> entries = build.tests(scratch, log);
    QSet<QString> onGpu;
    for (const Entry& entry : entries) {
        if (entry.rules.usesGpu) {
            onGpu << entry.name;
        }
    }
    SideRun hidden(progress);
    runExactly(chosenFrom(entries, onGpu, hiding), build, scratch, hidden.sink(), log);
    ControlResult control;
    QList<TestId> missed;
    QSet<QString> suspects;
    for (const TestResult& test : run.tests) {
        if (test.status == Status::Passed && onGpu.contains(test.id.entry)) {
            (passes(hidden.run(), test.id) ? control.passAnyway : missed) << test.id;
        }
    }
    // A test may fail merely because it has run before, so it must pass again with the device.
    for (const TestId& test : std::as_const(missed)) {
        suspects << test.entry;
    }
    SideRun again(progress);
    if (!suspects.isEmpty()) {
        const Transcript second(log.folder(), "control-again.log", log.stop());
        runExactly(chosenFrom(entries, suspects, {}), build, scratch, again.sink(), second);
    }
    control.needDevice = static_cast<int>(
        std::ranges::count_if(missed, [&](const TestId& id) { return passes(again.run(), id); }));
    return control;
}

} // namespace shakedown
