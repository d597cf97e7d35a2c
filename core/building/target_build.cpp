#include "building/target_build.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QRegularExpression>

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
    if (!microsoft && level == Native) {
        return {x86 ? "-march=native" : "-mcpu=native"};
    }
    if (!microsoft) {
        return {QString("-march=") + (level == Generic ? "x86-64" : nameOf(level))};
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
        // A test that is judged by its output, or declared to fail, would pass with an exit code.
        for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
            settings.environment.insert(name, "abort_on_error=1:halt_on_error=1:" +
                                                  variableOf(settings.environment, name));
        }
        settings.environment["UBSAN_OPTIONS"].prepend("print_stacktrace=1:");
    }
}

bool hasSanitizers(const QString& flags, const QStringList& wanted) {
    return std::ranges::all_of(wanted.filter("fsanitize="), [&flags](const QString& flag) {
        return flags.contains(QRegularExpression(R"(fsanitize=\S*)" + flag.section('=', 1)));
    });
}

/// The project's own flag that lets the compiler use more than `level`, or that it has none.
QString flagBeyond(const QString& level, const QString& flags) {
    const QMap<QString, QString> newer{{"-march=x86-64", "avx|fma|bmi|f16c|ss?se[34]|popcnt"},
                                       {"-march=x86-64-v2", "avx|fma|bmi|f16c"},
                                       {"-march=x86-64-v3", "avx512"}};
    const qsizetype last = flags.lastIndexOf("-march=");
    if (level.isEmpty() || last < 0) {
        return level.isEmpty() ? QString() : tr("no -march");
    }
    if (QString own = flags.mid(last).section(' ', 0, 0); own != level) {
        return own;
    }
    return QRegularExpression(QString(R"((?<!\S)-m(?:%1)\S*)").arg(newer.value(level, "(?!)")))
        .match(flags)
        .captured();
}

} // namespace

void buildForTarget(BuildSettings& settings, const Target& target, const TargetChoice& choice,
                    const Target& cpu, bool microsoftFlags) {
    addArchitecture(settings, target);
    settings.compileFlags = levelFlags(choice.cpu.value_or(CpuLevel::Project), cpu, microsoftFlags);
    addSanitizers(settings, choice.sanitizers.value_or(QList<Sanitizer>()), microsoftFlags);
}

Variables flagDefines(const BuildSettings& settings, const Variables& preset) {
    const QString path = settings.folder + ".flags.cmake";
    writeIfDifferent(path, readFile(":/cmake/target_flags.cmake"));
    const QString include = "CMAKE_PROJECT_INCLUDE_BEFORE";
    return {{include, path},
            {"SHAKEDOWN_USERS_INCLUDE", settings.defines.value(include, preset.value(include))},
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

std::optional<Diagnosis> checkFlags(const BuildSettings& settings,
                                    const std::vector<BuildTarget>& targets) {
    const QString level = settings.compileFlags.filter("-march=").value(0);
    QStringList unsanitized;
    QStringList beyond;
    for (const BuildTarget& target : targets) {
        for (const QString& flags : target.flagSets) {
            if (!hasSanitizers(flags, settings.compileFlags)) {
                unsanitized << target.name;
            }
            if (const QString own = flagBeyond(level, flags); !own.isEmpty()) {
                beyond << target.name + ": " + own;
            }
        }
    }
    unsanitized.removeDuplicates();
    beyond.removeDuplicates();
    if (!unsanitized.isEmpty()) {
        throw Error::blocked(
            {.code = "unsupported-target",
             .summary = tr("The project's own flags replace the target's sanitizers."),
             .evidence =
                 {tr("Compiled without them: %1").arg(clipped(unsanitized.join(", "), 200))},
             .remedy = tr("Make a target with the project's own option for sanitizers instead.")});
    }
    if (beyond.isEmpty()) {
        return std::nullopt;
    }
    return Diagnosis{.code = "cpu-level-overridden",
                     .summary = tr("Some code is not built for the target's %1.").arg(level),
                     .evidence = beyond.mid(0, 5),
                     .remedy = tr("Unless the project chooses such code as it runs, turn it off in "
                                  "the target's build options.")};
}

void requireCompilers(const BuildSettings& settings, const std::vector<Compiler>& used) {
    const Variables variables{{"C", "CC"}, {"CXX", "CXX"}};
    for (const Compiler& compiler : used) {
        const QString name = settings.environment.value(variables.value(compiler.language));
        if (!name.isEmpty() &&
            QFileInfo(findProgram(name, settings.environment)) != QFileInfo(compiler.path)) {
            throw Error::blocked(
                {.code = "unsupported-target",
                 .summary =
                     tr("The project uses %1 in place of the chosen %2.").arg(compiler.path, name),
                 .remedy = tr("Its preset or toolchain file decides that. Choose another preset, "
                              "or leave the toolchain automatic.")});
        }
    }
}

} // namespace shakedown
