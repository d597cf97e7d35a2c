#include "building/target_build.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

[[noreturn]] void refuseForMicrosoft(const QString& what) {
    throw Error::blocked({.code = "unsupported-target",
                          .summary = tr("Microsoft's compiler has no option for %1.").arg(what),
                          .remedy = tr("Give the target GCC or Clang, or leave that out.")});
}

void addArchitecture(BuildSettings& settings, const Target& target) {
    const QString& name = target.architecture;
    Variables environment;
    if (target.api == Api::Cuda && name.startsWith("sm_")) {
        const QString number = name.mid(3);
        settings.cmakeDefines.insert("CMAKE_CUDA_ARCHITECTURES", number);
        environment = {{"CUDAARCHS", number},
                       {"TORCH_CUDA_ARCH_LIST", number.chopped(1) + "." + number.back()}};
    } else if (target.api == Api::Hip && !name.isEmpty()) {
        for (const char* define : {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"}) {
            settings.cmakeDefines.insert(define, name);
        }
        environment = {{"HCC_AMDGPU_TARGET", name}, {"PYTORCH_ROCM_ARCH", name}};
    }
    settings.environment = overlaidEnvironment(environment, settings.environment);
}

QStringList levelFlags(CpuLevel level, const Target& cpu, bool microsoft) {
    using enum CpuLevel;
    if (!reaches(cpu.architecture, level)) {
        throw Error::blocked(
            {.code = "cpu-level-unavailable",
             .summary = tr("This CPU cannot run code built for %1.").arg(nameOf(level)),
             .evidence = {tr("%1 reaches %2").arg(cpu.device, cpu.architecture)},
             .remedy = tr("Give the target a lower level, or run it on another machine.")});
    }
    const bool x86 = cpu.architecture.startsWith("x86-64");
    if (level == Project || (level == Generic && (microsoft || !x86))) {
        return {};
    }
    if (!microsoft) {
        return {level == Native
                    ? (x86 ? "-march=native" : "-mcpu=native")
                    : QString("-march=") + (level == Generic ? "x86-64" : nameOf(level))};
    }
    const QMap<QString, QStringList> flags{{nameOf(V2), {"/arch:SSE4.2"}},
                                           {nameOf(V3), {"/arch:AVX2"}},
                                           {nameOf(V4), {"/arch:AVX512"}}};
    return flags.value(level == Native ? cpu.architecture : nameOf(level));
}

void addSanitizers(BuildSettings& settings, const QList<Sanitizer>& sanitizers, bool microsoft) {
    for (const Sanitizer one : sanitizers) {
        if (!microsoft) {
            settings.linkFlags << QString("-fsanitize=") + nameOf(one);
        } else if (one == Sanitizer::Address) {
            settings.compileFlags << "/fsanitize=address";
        } else {
            refuseForMicrosoft(tr("the %1 sanitizer").arg(nameOf(one)));
        }
    }
    if (!settings.linkFlags.isEmpty()) {
        // Undefined behaviour would otherwise be printed by a test that passes.
        settings.compileFlags << settings.linkFlags << "-fno-sanitize-recover=all"
                              << "-fno-omit-frame-pointer"
                              << "-g";
    }
}

} // namespace

void buildForTarget(BuildSettings& settings, const Target& target, const TargetChoice& choice,
                    const Target& cpu, bool microsoftFlags) {
    addArchitecture(settings, target);
    settings.compileFlags = levelFlags(choice.cpu.value_or(CpuLevel::Project), cpu, microsoftFlags);
    addSanitizers(settings, choice.sanitizers.value_or(QList<Sanitizer>()), microsoftFlags);
}

Variables flagDefines(const BuildSettings& settings) {
    if (settings.compileFlags.isEmpty()) {
        return {};
    }
    // Written anew, it would count as a changed input of the build.
    const QString path = settings.folder + ".flags.cmake";
    if (const QByteArray script = readFile(":/cmake/target_flags.cmake");
        !QFileInfo::exists(path) || readFile(path) != script) {
        writeFile(path, script);
    }
    const QString include = "CMAKE_PROJECT_INCLUDE_BEFORE";
    return {{include, path},
            {"SHAKEDOWN_USERS_INCLUDE", settings.defines.value(include)},
            {"SHAKEDOWN_COMPILE_FLAGS", settings.compileFlags.join(';')},
            {"SHAKEDOWN_LINK_FLAGS", settings.linkFlags.join(';')}};
}

Variables withFlagVariables(Variables environment, const BuildSettings& settings) {
    const QMap<QString, QStringList> flags{{"CFLAGS", settings.compileFlags},
                                           {"CXXFLAGS", settings.compileFlags},
                                           {"LDFLAGS", settings.linkFlags}};
    for (const auto& [name, more] : flags.asKeyValueRange()) {
        if (!more.isEmpty()) {
            environment.insert(name,
                               (variableOf(environment, name) + ' ' + more.join(' ')).trimmed());
        }
    }
    return environment;
}

std::optional<Diagnosis> overriddenCpuLevel(const BuildSettings& settings, const CodeModel& model) {
    const QString ours = settings.compileFlags.filter("-march=").value(0);
    QStringList others;
    for (const BuildTarget& target : model.targets) {
        for (const QString& flag : target.architectureFlags) {
            if (flag != ours) {
                others << target.name + ": " + flag;
            }
        }
    }
    if (ours.isEmpty() || others.isEmpty()) {
        return std::nullopt;
    }
    return Diagnosis{.code = "cpu-level-overridden",
                     .summary = tr("The project's own flags replace the target's %1.").arg(ours),
                     .evidence = others.mid(0, 5),
                     .remedy = tr("Turn its option for native code off in the target's build "
                                  "options.")};
}

} // namespace shakedown
