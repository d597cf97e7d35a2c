#include "environment/toolchains.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/programs.h"

#include <QDir>

namespace shakedown {
namespace {

/// `g++`, then `g++-12` and so on, newest first.
std::vector<Toolchain> familyOf(const QString& c, const QString& cxx,
                                const Variables& environment) {
    QList<int> versions;
    for (const QString& folder : variableOf(environment, "PATH").split(':', Qt::SkipEmptyParts)) {
        for (const QString& name : QDir(folder).entryList({cxx + "-[1-9]*"}, QDir::Files)) {
            versions << name.mid(cxx.size() + 1).toInt();
        }
    }
    std::ranges::sort(versions, std::greater());
    QStringList suffixes{""};
    for (const int version : std::as_const(versions)) {
        suffixes << QString("-%1").arg(version);
    }
    suffixes.removeDuplicates();
    std::vector<Toolchain> found;
    for (const QString& suffix : std::as_const(suffixes)) {
        if (const QString path = findProgram(cxx + suffix, environment); !path.isEmpty()) {
            found.push_back({.id = c + suffix,
                             .title = c + suffix + " (" + path + ")",
                             .defaults = {{"CC", c + suffix}, {"CXX", cxx + suffix}}});
        }
    }
    return found;
}

std::optional<Toolchain> crossToolchain(const Variables& environment, const std::stop_token& stop) {
    const QString triple = "x86_64-w64-mingw32";
    // Of Debian's two flavours only this one has std::thread.
    const QString flavour =
        findProgram(triple + "-g++-posix", environment).isEmpty() ? "" : "-posix";
    const QString compiler = findProgram(triple + "-g++" + flavour, environment);
    if (compiler.isEmpty()) {
        return std::nullopt;
    }
    Toolchain toolchain{
        .id = "mingw-cross",
        .title = tr("MinGW, for Windows (%1)").arg(compiler),
        .defaults = {{"CC", triple + "-gcc" + flavour},
                     {"CXX", triple + "-g++" + flavour},
                     {"RC", triple + "-windres"},
                     {"PKG_CONFIG_LIBDIR", "/usr/" + triple + "/lib/pkgconfig"}},
        .crossDefines = {{"CMAKE_SYSTEM_NAME", "Windows"},
                         {"CMAKE_SYSTEM_PROCESSOR", "AMD64"},
                         {"CMAKE_FIND_ROOT_PATH", "/usr/" + triple},
                         {"CMAKE_FIND_ROOT_PATH_MODE_PROGRAM", "NEVER"},
                         {"CMAKE_FIND_ROOT_PATH_MODE_LIBRARY", "ONLY"},
                         {"CMAKE_FIND_ROOT_PATH_MODE_INCLUDE", "ONLY"},
                         {"CMAKE_FIND_ROOT_PATH_MODE_PACKAGE", "ONLY"}},
        .runtimeFolders = {"/usr/" + triple + "/sys-root/mingw/bin", "/usr/" + triple + "/bin"}};
    for (const char* library : {"libstdc++-6.dll", "libwinpthread-1.dll"}) {
        const Command ask{compiler, {QString("-print-file-name=") + library}};
        toolchain.runtimeFolders << QFileInfo(capture(ask, stop).output.trimmed()).canonicalPath();
    }
    toolchain.runtimeFolders.removeIf([](const QString& path) { return !QFileInfo(path).isDir(); });
    return toolchain;
}

} // namespace

std::vector<Toolchain> linuxToolchains(const Variables& environment, const std::stop_token& stop) {
    std::vector<Toolchain> all = familyOf("gcc", "g++", environment);
    std::ranges::move(familyOf("clang", "clang++", environment), std::back_inserter(all));
    if (const std::optional<Toolchain> cross = crossToolchain(environment, stop)) {
        all.push_back(*cross);
    }
    return all;
}

} // namespace shakedown
