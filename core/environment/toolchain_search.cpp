// Where Windows toolchains are installed. Using one is in toolchain_environment.cpp.
#include "environment/toolchains.h"
#include "formats/json.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/programs.h"

#include <QDir>
#include <QSettings>

namespace shakedown {
namespace {

QString folderIn(const Variables& environment, const char* variable, const QString& below) {
    return QDir::cleanPath(variableOf(environment, variable) + "/" + below);
}

/// Build Tools and previews count too. `-sort` puts the newest first.
Json visualStudios(const Variables& environment, const std::stop_token& stop) {
    const QString vswhere = findProgram(
        folderIn(environment, "ProgramFiles(x86)", "Microsoft Visual Studio/Installer/vswhere"));
    if (vswhere.isEmpty()) {
        return {};
    }
    const QStringList query{
        "-products", "*",         "-prerelease",
        "-sort",     "-utf8",     "-format",
        "json",      "-requires", "Microsoft.VisualStudio.Component.VC.Tools.x86.x64"};
    const Json found = parseJson(capture({vswhere, query}, stop, 60).output);
    return found.is_array() ? found : Json();
}

/// Each Visual Studio's own compiler, then clang-cl, which uses the newest one's libraries.
std::vector<Toolchain> microsoftToolchains(const Variables& environment,
                                           const std::stop_token& stop) {
    std::vector<Toolchain> found;
    QStringList clangFolders;
    for (const Json& instance : visualStudios(environment, stop)) {
        const QString root = QDir::cleanPath(textOf(instance, "installationPath"));
        const QString version = textOf(instance, "installationVersion");
        found.push_back({.id = "msvc-" + version.section('.', 0, 0),
                         .title = textOf(instance, "displayName") + " (" + version + ")",
                         .setupScript = root + "/VC/Auxiliary/Build/vcvars64.bat",
                         .defaults = {{"CC", "cl"}, {"CXX", "cl"}},
                         .version = version});
        clangFolders << root + "/VC/Tools/Llvm/x64/bin";
    }
    clangFolders << folderIn(environment, "ProgramFiles", "LLVM/bin")
                 << variableOf(environment, "PATH");
    const QString clang = findProgram("clang-cl", {{"PATH", clangFolders.join(';')}});
    if (!found.empty() && !clang.isEmpty()) {
        found.push_back({.id = "clang-cl",
                         .title = tr("clang-cl with %1").arg(found.front().title),
                         .setupScript = found.front().setupScript,
                         .folders = {QFileInfo(clang).path()},
                         .defaults = {{"CC", "clang-cl"}, {"CXX", "clang-cl"}},
                         .version = found.front().version});
    }
    return found;
}

QStringList msys2Roots(const Variables& environment) {
    QStringList roots{folderIn(environment, "MSYS2_ROOT", ".")};
    const QSettings installed(
        R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Uninstall)",
        QSettings::NativeFormat);
    for (const QString& program : installed.childGroups()) {
        if (installed.value(program + "/DisplayName").toString().startsWith("MSYS2")) {
            roots << QDir::cleanPath(installed.value(program + "/InstallLocation").toString());
        }
    }
    return roots << folderIn(environment, "SystemDrive", "msys64")
                 << folderIn(environment, "SystemDrive", "tools/msys64");
}

std::vector<Toolchain> msys2Toolchains(const Variables& environment) {
    std::vector<Toolchain> found;
    for (const QString& root : msys2Roots(environment)) {
        for (const QString& name : QStringList{"ucrt64", "mingw64", "clang64"}) {
            const bool clang = name == "clang64";
            const Variables defaults{{"CC", clang ? "clang" : "gcc"},
                                     {"CXX", clang ? "clang++" : "g++"},
                                     {"MSYSTEM", name.toUpper()}};
            const QString bin = root + "/" + name + "/bin";
            if (QFile::exists(bin + "/" + defaults["CXX"] + ".exe") &&
                QFile::exists(root + "/usr/bin")) {
                found.push_back(
                    {.id = "msys2-" + name,
                     .title =
                         tr("MSYS2 %1 in %2").arg(name.toUpper(), QDir::toNativeSeparators(root)),
                     .folders = {bin},
                     .lastFolders = {root + "/usr/bin"},
                     .defaults = defaults});
            }
        }
    }
    return found;
}

/// On the PATH, or where its archives, Chocolatey and Qt's installer put it.
std::optional<Toolchain> mingwToolchain(const Variables& environment) {
    QStringList folders{variableOf(environment, "PATH"),
                        folderIn(environment, "SystemDrive", "mingw64/bin"),
                        folderIn(environment, "ProgramData", "mingw64/mingw64/bin")};
    const QDir qtTools(folderIn(environment, "SystemDrive", "Qt/Tools"));
    for (const QString& name : qtTools.entryList({"mingw*_64"}, QDir::Dirs, QDir::Time)) {
        folders << qtTools.filePath(name + "/bin");
    }
    const QString compiler = findProgram("g++", {{"PATH", folders.join(';')}});
    if (compiler.isEmpty()) {
        return std::nullopt;
    }
    const QString bin = QFileInfo(compiler).path();
    return Toolchain{.id = "mingw",
                     .title = tr("MinGW in %1").arg(QDir::toNativeSeparators(bin)),
                     .folders = {bin},
                     .defaults = {{"CC", "gcc"}, {"CXX", "g++"}}};
}

} // namespace

QStringList msys2Installations(const Variables& environment) {
    QStringList roots = msys2Roots(environment);
    roots.removeIf(
        [](const QString& root) { return !QFile::exists(root + "/usr/bin/pacman.exe"); });
    return roots;
}

bool isWindowsToolchain(const QString& id) {
    return id == "mingw" || id.startsWith("msys2") || Toolchain{id}.takesMicrosoftFlags();
}

std::vector<Toolchain> findToolchains(const Variables& environment, const std::stop_token& stop) {
    if (!onWindows) {
        return linuxToolchains(environment, stop);
    }
    std::vector<Toolchain> all = microsoftToolchains(environment, stop);
    std::ranges::move(msys2Toolchains(environment), std::back_inserter(all));
    if (const auto mingw = mingwToolchain(environment)) {
        all.push_back(*mingw);
    }
    QSet<QString> ids;
    std::erase_if(all, [&ids](const Toolchain& one) {
        const bool repeated = ids.contains(one.id);
        ids << one.id;
        return repeated;
    });
    return all;
}

} // namespace shakedown
