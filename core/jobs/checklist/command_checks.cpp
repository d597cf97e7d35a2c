#include "jobs/checklist/command_checks.h"

#include "hardware/pinning.h"
#include "jobs/accuracy_command.h"
#include "jobs/gpu_evidence.h"
#include "jobs/stages.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "reports/text_report.h"
#include "testing/entry_run.h"
#include "testing/recogniser.h"

#include <QDir>

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// Unlike the signature `gpu-unavailable`, this takes a skip or a fall back to the CPU for a fault.
QString lineAboutNoGpu(const QString& log) {
    static const QRegularExpression said(
        R"(no (?:\S+-capable device|(?:CUDA|HIP|ROCm|OpenCL|Vulkan|GPU)(?: GPU| device| platform)?s?)"
        R"((?: (?:is|are|was|were))? (?:found|available|detected))|Found no NVIDIA driver)"
        R"(|\b(?:CUDA|HIP|ROCm|GPU)(?: is)? (?:not |un)available|not compiled with (?:CUDA|ROCm))"
        R"(|driver version is insufficient|CUDA_ERROR_NO_DEVICE|(?:cuda|hip)ErrorNoDevice)"
        R"(|CL_PLATFORM_NOT_FOUND_KHR|VK_ERROR_INCOMPATIBLE_DRIVER|fall(?:ing|s)? ?back to (?:the )?CPU)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr qint64 searched = 16 << 20;
    const QString text = tailOf(log, 0, searched);
    const qsizetype at = text.indexOf(said);
    if (at < 0) {
        return {};
    }
    const qsizetype start = text.lastIndexOf('\n', at) + 1;
    return clipped(text.mid(start, 1000).section('\n', 0, 0).trimmed(), 200);
}

/// Where no hook can tell, a command that fails without the devices has needed them.
bool passesWithoutGpu(Command command, const Check& check, const CheckPlace& place) {
    const Variables hiding = hidingDevices(place.device.api, command.environment, place.log);
    command.environment = overlaidEnvironment(command.environment, hiding);
    place.log.write(tr("Again, with the devices hidden:"));
    return place.log.run(command, {}, timeLimitOf(check)).end.succeeded();
}

Finding onGpu(Finding passed, const Run& seen, const Check& check, const CheckPlace& place) {
    const EntryRecord entry = seen.entries.value(check.name);
    const GpuUse use = seen.gpuUse().value_or(GpuUse::Unknown);
    if (use == GpuUse::WorkSubmitted) {
        return {Status::Passed, passed.detail + " " + tr("It submitted work to the GPU.")};
    }
    if (const QString line = lineAboutNoGpu(place.log.folder() + "/" + entry.log);
        !line.isEmpty()) {
        return {Status::Failed, tr("It found no GPU: %1").arg(line)};
    }
    if (!std::get<step::Program>(check.step).mustUseGpu) {
        passed.detail += " " + tr("It was not seen to use the GPU.");
        return passed;
    }
    if (use != GpuUse::Unknown) {
        return {Status::Failed, tr("It submitted no work to the GPU.")};
    }
    if (passesWithoutGpu(entry.command, check, place)) {
        return {Status::Failed, tr("It passes with the GPU hidden too.")};
    }
    place.log.write(tr("And again with them, to see that it can be repeated:"));
    if (!place.log.run(entry.command, {}, timeLimitOf(check)).end.succeeded()) {
        return {Status::Failed,
                tr("It fails when it is repeated, so nothing shows that it needs the GPU.")};
    }
    return {Status::Passed, passed.detail + " " + tr("It fails with the GPU hidden.")};
}

Finding ofCases(const Run& seen, const QString& entry) {
    const auto failed = std::ranges::find(seen.tests, Status::Failed, &TestResult::status);
    if (failed != seen.tests.end()) {
        const QString message = clipped(failed->failure.message.trimmed(), 400);
        return {Status::Failed,
                failed->id.name == entry
                    ? message
                    : counted(seen.totals.failed, "1 test fails: %2", "%1 tests fail, first %2")
                          .arg(failed->id.name + ": " + message)};
    }
    if (seen.entries.value(entry).status != Status::Passed || !seen.testedSomething()) {
        return {Status::Failed, tr("It ran no test: there were none, or all were skipped.")};
    }
    const bool whole = seen.tests.front().id.name == entry;
    return {Status::Passed, whole
                                ? tr("Exit code 0.")
                                : counted(seen.totals.passed, "1 test passes.", "%1 tests pass.")};
}

} // namespace

double timeLimitOf(const Check& check) {
    constexpr double usual = 3600;
    return check.timeout > 0 ? check.timeout : usual;
}

Finding checkProgram(const Check& check, const CheckPlace& place) {
    Entry entry{.name = check.name,
                .command = place.site.command(std::get<step::Program>(check.step).command)};
    Recogniser().recognise(entry);
    Run seen;
    const TestContext context{.logFolder = place.log.folder(),
                              .logPrefix = QFileInfo(place.log.name()).baseName() + "-",
                              .checkout = place.site.expanded("${source}"),
                              .defaultTimeout = timeLimitOf(check),
                              .stop = place.log.stop(),
                              .report =
                                  [&](const Event& event) {
                                      seen.apply(event);
                                      place.report(event);
                                  },
                              .gpu = gpuWatchFor(place.device, entry.command.environment,
                                                 entry.command.wrapper, place.report, place.log)};
    context.report(EntryFinished{entry.name, EntryRun(entry, context, "output").run()});
    Finding finding = ofCases(seen, check.name);
    if (finding.status == Status::Passed && place.device.api != Api::Cpu) {
        return onGpu(finding, seen, check, place);
    }
    // An exit code alone says little.
    if (seen.totals.failed == 1 && seen.tests.front().id.name == check.name) {
        const QString log = place.log.folder() + "/" + seen.entries.value(check.name).log;
        const QString last = tailOf(log, 0, 2000).trimmed().section('\n', -1).trimmed();
        if (!finding.detail.contains(last)) {
            finding.detail += ": " + clipped(last, 300);
        }
    }
    return finding;
}

NumberFiles referencesOf(const Check& check, const EntrySite& site) {
    const auto* accuracy = std::get_if<step::Accuracy>(&check.step);
    if (accuracy == nullptr) {
        return {};
    }
    try {
        return filesMatching(site.expanded(accuracy->reference), site.directory());
    } catch (const Error&) {
        return {}; // A placeholder may get its value from the install.
    }
}

Finding checkNumbers(const Check& check, const CheckPlace& place) {
    const auto& wanted = std::get<step::Accuracy>(check.step);
    const Command command = place.site.command(wanted.command);
    const QString reference = place.site.expanded(wanted.reference);
    const NumberFiles references = filesMatching(reference, command.directory);
    if (references.isEmpty()) {
        return {Status::Failed, tr("There is no reference %1.").arg(reference)};
    }
    for (const auto& [name, before] : place.firstReferences.asKeyValueRange()) {
        if (references.value(name) != before) {
            return {Status::Failed,
                    tr("An earlier check changed the reference %1.").arg(before.title)};
        }
    }
    const QString printed = place.log.path() + ".numbers";
    if (const ProcessEnd end = runPrintingTo(printed, command, timeLimitOf(check), place.log);
        !end.succeeded()) {
        return {Status::Failed, tr("The command failed: %1").arg(describe(end))};
    }
    if (filesMatching(reference, command.directory) != references) {
        return {Status::Failed, tr("The command changed its own reference, %1.").arg(reference)};
    }
    if (const QString line = lineAboutNoGpu(place.log.path());
        place.device.api != Api::Cpu && !line.isEmpty()) {
        return {Status::Failed, tr("It found no GPU: %1").arg(line)};
    }
    NumberFiles outputs = filesMatching(printed, {});
    for (NumberFile& file : outputs) {
        file.title = tr("The output");
    }
    std::optional<Finding> finding;
    compareFiles(outputs, references,
                 {.name = check.name,
                  .reference = reference,
                  .tolerance = wanted.tolerance,
                  .output = {place.log.name()}},
                 place.log.stop(), [&](const AccuracyResult& result) {
                     place.report(result);
                     if (!finding || finding->status == Status::Passed) {
                         finding = {result.status, result.detail};
                     }
                 });
    removePath(printed);
    return finding.value_or(Finding{Status::Failed, tr("It printed no numbers.")});
}

Finding checkSmoke(const CheckPlace& place) {
    const QString run = QFileInfo(place.log.folder()).fileName();
    const std::vector<SmokeCheck> checks =
        checkDevice(place.device, pinFor(place.device).environment, run, place.log.stop());
    for (const SmokeCheck& check : checks) {
        place.log.write(checkText(check).trimmed());
    }
    const auto failed = std::ranges::find(checks, Status::Failed, &SmokeCheck::status);
    if (failed != checks.end()) {
        return {Status::Failed, failed->name + ": " + failed->detail};
    }
    const qint64 passed = std::ranges::count(checks, Status::Passed, &SmokeCheck::status);
    return {passed > 0 ? Status::Passed : Status::Failed,
            counted(passed, "1 built-in check passes on %2.", "%1 built-in checks pass on %2.")
                .arg(titleOf(place.device))};
}

} // namespace shakedown::qa
