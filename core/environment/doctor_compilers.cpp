// Requirements on compilers, and on the headers that they find.
#include "environment/doctor.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace shakedown {
namespace {

struct FoundCompiler {
    QString program;
    QString family; ///< `gcc`, `clang` or `msvc`; empty for any other.
    QString version;

    [[nodiscard]] bool meets(const Requirement& need) const {
        const bool any = need.name == "c" || need.name == "c++" || need.name == "fortran";
        return !program.isEmpty() && (any || family == need.name) &&
               isWithin(version, need.version);
    }
};

/// The one that CMake or Meson would take.
QString compilerProgram(const QString& language, const Variables& environment) {
    const QMap<QString, QStringList> usual{{"c", {"CC", "cc", "gcc", "cl", "clang"}},
                                           {"fortran", {"FC", "gfortran", "ifx", "flang"}}};
    QStringList names = usual.value(language, {"CXX", "c++", "g++", "cl", "clang++"});
    if (const QString chosen = variableOf(environment, names.takeFirst()); !chosen.isEmpty()) {
        names = QStringList(chosen) + QProcess::splitCommand(chosen);
        names.removeIf([](const QString& word) { return word.endsWith("ccache"); });
    }
    for (const QString& name : std::as_const(names)) {
        if (QString program = findProgram(name, environment); !program.isEmpty()) {
            return program;
        }
    }
    return {};
}

FoundCompiler compilerIn(const QString& language, const Variables& environment,
                         const std::stop_token& stop) {
    const QString program = compilerProgram(language, environment);
    if (program.isEmpty()) {
        return {};
    }
    const bool microsoft = QFileInfo(program).baseName().toLower() == "cl";
    const Captured answer =
        capture({.program = program,
                 .arguments = microsoft ? QStringList() : QStringList("--version"),
                 .environment = environment},
                stop, 60);
    if (microsoft) {
        return {program, "msvc", versionIn(answer.errors)};
    }
    // A distribution's own number comes in brackets, before the compiler's.
    static const QRegularExpression aside(R"(^\S+(?= \()|\([^)]*\))");
    const QString text = QString::fromUtf8(answer.output);
    const QString line = text.section('\n', 0, 0).remove(aside);
    const QString family = text.contains("Free Software Foundation") ? "gcc" : "";
    const QString version = versionIn(line);
    return {program, line.contains("clang") ? "clang" : family,
            version.isEmpty() ? line.trimmed().section('-', 0, 0) : version};
}

QMap<Installer, QString> packagesOfCompiler(const Requirement& need) {
    using enum Installer;
    const QString major =
        VersionRange::parse(need.version).value_or(VersionRange()).exact().section('.', 0, 0);
    const QString suffix = major.isEmpty() ? major : "-" + major;
    const QString buildTools = "Microsoft.VisualStudio.2022.BuildTools";
    const QMap<QString, QMap<Installer, QString>> packages{
        {"clang", {{Apt, "clang" + suffix}, {Pacman, "clang"}, {Winget, "LLVM.LLVM"}}},
        {"gcc", {{Apt, "g++" + suffix}, {Pacman, "gcc"}}},
        {"fortran", {{Apt, "gfortran"}, {Pacman, "gcc-fortran"}}},
        {"msvc", {{Winget, buildTools}}}};
    return packages.value(need.name,
                          {{Apt, "g++ make"}, {Pacman, "gcc make"}, {Winget, buildTools}});
}

bool isVisualStudio(const Requirement& need) {
    return need.kind == NeedKind::Sdk && need.name == "visual-studio";
}

} // namespace

QString Doctor::toolchainFor(const QList<Requirement>& needs, const Variables& environment) {
    QList<Requirement> picky = needs;
    picky.removeIf([](const Requirement& need) {
        const bool compiler = need.kind == NeedKind::Compiler && (onWindows || need.name != "msvc");
        return !need.origin.isEmpty() || need.optional ||
               !(compiler || (onWindows && isVisualStudio(need)));
    });
    const auto meetsAll = [&](const Toolchain& toolchain, const Variables& with) {
        return std::ranges::all_of(picky, [&](const Requirement& need) {
            return isVisualStudio(need)
                       ? !toolchain.setupScript.isEmpty() &&
                             isWithin(toolchain.version, withoutYears(need.version))
                       : compilerIn(need.name, with, m_search.stop()).meets(need);
        });
    };
    if (picky.isEmpty() || meetsAll({}, environment)) {
        return {};
    }
    for (const Toolchain& toolchain : findToolchains(environment, m_search.stop())) {
        if (toolchain.crossDefines.isEmpty() &&
            meetsAll(toolchain, withToolchain(toolchain, overlaid(environment, toolchain.defaults),
                                              m_search.stop()))) {
            return toolchain.id;
        }
    }
    return {};
}

void Doctor::checkCompiler(RequirementCheck& check, const Requirement& need,
                           const Variables& environment) {
    const FoundCompiler compiler = compilerIn(need.name, environment, m_search.stop());
    if (!compiler.program.isEmpty()) {
        const QFileInfo file(compiler.program);
        check.found = ((compiler.family.isEmpty() ? file.fileName() : compiler.family) + " " +
                       compiler.version)
                          .trimmed();
        check.place = file.path();
    }
    if (compiler.meets(need)) {
        check.status = Status::Passed;
        return;
    }
    const bool named = !need.packages.isEmpty();
    check.installs = installsOf({.names = named ? need.packages : packagesOfCompiler(need),
                                 .version = need.version,
                                 .named = named},
                                environment);
    check.instructions = tr("Install it. If the target names a toolchain, choose this one there.");
}

QString compilerIdentity(const Variables& environment, const std::stop_token& stop) {
    QStringList parts;
    for (const char* language : {"c", "c++"}) {
        const FoundCompiler compiler = compilerIn(language, environment, stop);
        parts << QFileInfo(compiler.program).canonicalFilePath() << compiler.version;
    }
    return parts.join(' ');
}

QString folderOfHeader(const QString& header, const Variables& environment) {
    const auto listIn = [&environment](const char* name) {
        return variableOf(environment, name).split(QDir::listSeparator(), Qt::SkipEmptyParts);
    };
    QStringList prefixes = listIn("CMAKE_PREFIX_PATH") + listIn("CONDA_PREFIX") +
                           listIn("CUDA_PATH") + listIn("VULKAN_SDK");
    for (const QString& program :
         {compilerProgram("c++", environment), findProgram("nvcc", environment)}) {
        prefixes << (program.isEmpty() ? program : QFileInfo(program).path() + "/..");
    }
    prefixes += onWindows ? QStringList() : QStringList{"/usr/local", "/usr"};
    prefixes.removeAll({});
    QStringList folders = listIn("CPATH") + listIn("CPLUS_INCLUDE_PATH") +
                          listIn("C_INCLUDE_PATH") + listIn("INCLUDE");
    for (const QString& prefix : std::as_const(prefixes)) {
        folders +=
            foldersMatching(prefix, "include") + foldersMatching(prefix, "include/*-linux-*");
    }
    const auto found = std::ranges::find_if(
        folders, [&header](const QString& folder) { return QFile::exists(folder + "/" + header); });
    return found == folders.end() ? QString() : QDir::cleanPath(*found);
}

void Doctor::checkHeader(RequirementCheck& check, const Requirement& need,
                         const Variables& environment) {
    using enum Installer;
    const QMap<QString, QMap<Installer, QString>> usual{
        {"CL/cl.h", {{Apt, "ocl-icd-opencl-dev"}, {Pacman, "opencl-headers ocl-icd"}}},
        {"vulkan/vulkan.h",
         {{Apt, "libvulkan-dev"}, {Pacman, "vulkan-headers"}, {Winget, "KhronosGroup.VulkanSDK"}}}};
    check.place = folderOfHeader(need.name, environment);
    check.found = check.place.isEmpty() ? QString() : tr("present");
    check.folderKey = need.name;
    judge(check, need, {}, {.names = usual.value(need.name)}, environment);
    check.instructions =
        tr("Install its library, or choose the folder that has include/%1.").arg(need.name);
}

} // namespace shakedown
