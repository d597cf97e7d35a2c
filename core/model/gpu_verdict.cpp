#include "model/gpu_verdict.h"

#include "model/text.h"

namespace shakedown {
namespace {

bool mayHaveWorked(const ResultKind& kind) {
    return kind.status != Status::Skipped && kind.gpu >= GpuUse::Unknown;
}

} // namespace

std::optional<Diagnosis> unexercisedGpu(const Run& run) {
    const std::optional<GpuUse> use = run.gpuUse();
    const bool controlFoundNone = run.control && run.control->needDevice == 0;
    if (!use || use == GpuUse::WorkSubmitted || (use == GpuUse::Unknown && !controlFoundNone)) {
        return std::nullopt;
    }
    const QString passes = counted(run.totals.passed, "1 test passes", "%1 tests pass");
    Diagnosis diagnosis{
        .code = gpuNotExercised,
        .summary = (use == GpuUse::Unknown
                        ? tr("GPU not exercised: %1, but none was seen to need the device.")
                        : tr("GPU not exercised: %1, but none submitted work to the device."))
                       .arg(passes),
        .remedy =
            tr("The project's GPU code may be switched off: see the target's build options.")};
    if (const int opened = run.passesWith(GpuUse::OpenedOnly); opened > 0) {
        diagnosis.evidence << counted(opened, "1 test opened the device and did nothing with it",
                                      "%1 tests opened the device and did nothing with it");
        diagnosis.remedy = tr("The project may have rejected this device: see their output.");
    } else if (run.request.isPartial()) {
        diagnosis.remedy = tr("Only some tests ran. Run all, or run these on the CPU.");
    } else if (run.totals.skipped > 0) {
        diagnosis.remedy.prepend(tr("Its GPU tests may be among the skipped. "));
    }
    return diagnosis;
}

QStringList gpuEvidenceOf(const Run& run) {
    QStringList parts;
    if (const int working = run.passesWith(GpuUse::WorkSubmitted); working > 0) {
        parts << tr("%1 of the passes submitted work to the device").arg(working);
    } else if (run.gpuUse() == GpuUse::Unknown && !run.control) {
        parts << tr("whether the GPU was used is unknown");
    } else if (run.gpuUse() && run.testsWhere(mayHaveWorked) == 0) {
        parts << tr("GPU not exercised: no test submitted work to the device");
    }
    if (run.control) {
        parts << tr("with the devices hidden, %1 and %2")
                     .arg(counted(run.control->passAnyway.size(), "1 GPU test passes anyway",
                                  "%1 GPU tests pass anyway"),
                          counted(run.control->needDevice, "1 needs them", "%1 need them"));
    }
    return parts;
}

} // namespace shakedown
