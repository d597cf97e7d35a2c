#include "diagnose/gpu_facts.h"

#include "binary/gpu_code.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace shakedown {
namespace {

QVersionNumber majorAndMinorIn(const QString& text) {
    static const QRegularExpression number(R"(\d+(?:\.\d+)?)");
    return QVersionNumber::fromString(number.match(text).captured());
}

/// That of the runtime library which it loads, else of the compiler, which links one in.
QVersionNumber runtimeOf(const GpuProgram& program) {
    static const QRegularExpression runtime(R"(^(?:libcudart\.so\.|cudart64_)(1\d))");
    for (const Loaded& library : program.loading) {
        if (const auto match = runtime.match(library.name); match.hasMatch()) {
            return majorAndMinorIn(match.captured(1));
        }
    }
    return majorAndMinorIn(program.toolkit);
}

void confirmUnavailable(Diagnosis& diagnosis, const Target& device, const GpuProgram& program) {
    const QVersionNumber needed = runtimeOf(program);
    const QVersionNumber offered = majorAndMinorIn(device.runtime);
    // Within one major version, a newer runtime works on an older driver.
    if (device.api == Api::Cuda && !offered.isNull() &&
        needed.majorVersion() > offered.majorVersion()) {
        diagnosis.summary =
            tr("The program is built with CUDA %1, and the driver supports CUDA %2 at most.")
                .arg(needed.toString(), offered.toString());
        diagnosis.remedy =
            tr("Update the driver, or build with CUDA %1.").arg(offered.majorVersion());
    } else if (!program.loading.isEmpty()) {
        diagnosis.remedy =
            tr("The device and its driver work here. Look for a variable of the "
               "test's own that hides it, or a stub of the driver on its library path.");
    }
}

void confirmKernelImage(Cause& cause, const Target& device, const GpuProgram& program) {
    bool anyCode = false;
    for (const Loaded& file : program.loading) {
        const QStringList code = file.isSystem() ? QStringList() : readGpuCode(file.path);
        anyCode = anyCode || !code.isEmpty();
        if (code.isEmpty() || runsOn(code, device.architecture)) {
            continue;
        }
        cause.diagnosis.summary = tr("%1 is built for %2, and the GPU is %3.")
                                      .arg(file.name, code.join(", "), device.architecture);
        if (!file.path.startsWith(program.buildFolder + "/")) {
            cause.diagnosis.remedy = tr("Get a build of it for %1.").arg(device.architecture);
            return;
        }
        cause.diagnosis.remedy = tr("Build for %1. If the project sets its own architectures, "
                                    "change that option instead.")
                                     .arg(device.architecture);
        const Variables defines =
            device.api == Api::Cuda
                ? Variables{{"CMAKE_CUDA_ARCHITECTURES", device.architecture.mid(3)}}
                : Variables{{"CMAKE_HIP_ARCHITECTURES", device.architecture},
                            {"GPU_TARGETS", device.architecture}};
        cause.fixes << Fix{.title =
                               tr("Build this target for %1 and rerun").arg(device.architecture),
                           .defines = defines};
        return;
    }
    if (anyCode) {
        cause.diagnosis.remedy =
            tr("The program has code for %1. So its PTX is too new for the driver, or "
               "the kernel is in a library that it loads later.")
                .arg(device.architecture);
    }
}

} // namespace

std::optional<Api> apiBlamedBy(const Cause& cause) {
    static const QList<std::pair<Api, QRegularExpression>> marks{
        {Api::OpenCl, QRegularExpression("CL_")},
        {Api::D3d12, QRegularExpression("DXGI_")},
        {Api::Vulkan,
         QRegularExpression("VK_ERROR|Error(?:IncompatibleDriver|OutOfDeviceMemory|DeviceLost)")},
        {Api::Hip, QRegularExpression(R"(hipError|\bHIP\b|ROCm|by GPU node)")}};
    if (!cause.diagnosis.code.startsWith("gpu-")) {
        return std::nullopt;
    }
    const QString line = cause.diagnosis.evidence.value(0);
    for (const auto& [api, mark] : marks) {
        if (line.contains(mark)) {
            return api;
        }
    }
    return Api::Cuda;
}

void confirmGpuCause(Cause& cause, const GpuSituation& here, const GpuProgram& program) {
    Diagnosis& diagnosis = cause.diagnosis;
    if (here.api != Api::Cuda || here.devices.empty()) {
        cause.fixes.removeIf([](const Fix& fix) { return fix.target == "cuda-memcheck"; });
    }
    if (here.devices.empty()) {
        if (diagnosis.code == "gpu-unavailable") {
            diagnosis.evidence << tr("On this machine: %1").arg(here.whyNone);
            // A log may come from another machine.
            if (!program.buildFolder.isEmpty() && !here.remedy.isEmpty()) {
                diagnosis.remedy = here.remedy;
            }
        }
        return;
    }
    const Target& device = here.devices.front();
    diagnosis.evidence << tr("On this machine: %1")
                              .arg(dotted(
                                  {device.device, device.architecture, device.driver,
                                   device.memory > 0 ? bytesText(device.memory) : QString()}));
    if (diagnosis.code == "gpu-unavailable") {
        confirmUnavailable(diagnosis, device, program);
    } else if (diagnosis.code == "gpu-no-kernel-image") {
        confirmKernelImage(cause, device, program);
    }
}

} // namespace shakedown
