#include "environment/package_managers.h"

#include "environment/project_files.h"
#include "environment/setup_scripts.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>

namespace shakedown {
namespace {

QString fileBelow(const QString& folder, const QString& name) {
    QDirIterator found(folder, {name}, QDir::Files, QDirIterator::Subdirectories);
    return found.hasNext() ? found.next() : QString();
}

/// Each CMake file's time, by `digest|path`.
QHash<QString, QDateTime> timesByContent(const QString& folder) {
    QHash<QString, QDateTime> times;
    for (QDirIterator it(folder, {"*.cmake"}, QDir::Files, QDirIterator::Subdirectories);
         it.hasNext();) {
        const QFileInfo file = it.nextFileInfo();
        times.insert(digestOf(readFile(file.filePath())) + '|' + file.filePath(),
                     file.lastModified());
    }
    return times;
}

/// The user's default profile if there is one, which Shakedown does not create.
QStringList conanProfile(const Command& conan, const QString& folder, const Transcript& log) {
    if (capture(conan.withArguments({"profile", "path", "default"}), log.stop()).end.succeeded()) {
        return {};
    }
    const QString profile = folder + "/profile";
    std::ignore = log.run(conan.withArguments({"profile", "detect", "--force", "--name", profile}));
    return {"--profile:host", profile, "--profile:build", profile};
}

} // namespace

Variables withVcpkg(const Variables& environment) {
    const QFileInfo program(findProgram("vcpkg", environment));
    for (const QString& root :
         {QFileInfo(program.canonicalFilePath()).path(),
          QDir::fromNativeSeparators(variableOf(environment, "VCPKG_ROOT"))}) {
        if (const QString file = root + "/scripts/buildsystems/vcpkg.cmake"; QFile::exists(file)) {
            return overlaidEnvironment(environment, {{"VCPKG_ROOT", QDir::toNativeSeparators(root)},
                                                     {"CMAKE_TOOLCHAIN_FILE", file}});
        }
    }
    throw Error::blocked(
        {.code = "missing-requirement",
         .summary = tr("%1 has no vcpkg folder around it.").arg(program.filePath()),
         .remedy =
             tr("Under Set up, choose the folder of a vcpkg clone, or the system's packages.")});
}

Variables afterConanInstall(const Command& project, const QString& folder, const QString& buildType,
                            const Transcript& log) {
    Command conan = project;
    conan.program = findProgram("conan", project.environment);
    const QHash<QString, QDateTime> earlier = timesByContent(folder);
    removePath(folder); // A package that the manifest no longer lists must not be found.
    makeFolder(folder);
    Command install =
        conan.withArguments(QStringList{"install", ".", "--output-folder", folder,
                                        "--build=missing", "--settings", "build_type=" + buildType,
                                        "--conf", "tools.cmake.cmaketoolchain:user_presets="} +
                            conanProfile(conan, folder, log));
    const ProjectFiles files = filesIn(project.directory);
    const QString manifest = textOfFile(files, "conanfile.txt") + textOfFile(files, "conanfile.py");
    // Conan refuses a generator that the file also calls.
    for (const char* generator : {"CMakeToolchain", "CMakeDeps"}) {
        if (!manifest.contains(generator)) {
            install.arguments << "--generator" << generator;
        }
    }
    const Transcript::Ran ran = log.run(install);
    const QString toolchain = fileBelow(folder, "conan_toolchain.cmake");
    if (!ran.end.succeeded() || toolchain.isEmpty()) {
        throw Error::blocked(
            {.code = "dependency-failed",
             .summary = tr("Conan could not install the project's packages."),
             .evidence = log.lastWords(ran),
             .remedy = tr("Fix that, or choose the system's packages under Set up.")});
    }
    // A file that CMake read empties the build folder if its time has changed.
    for (const QString& key : timesByContent(folder).keys()) {
        if (QFile file(key.section('|', 1));
            earlier.contains(key) && file.open(QIODevice::Append)) {
            file.setFileTime(earlier[key], QFile::FileModificationTime);
        }
    }
    Variables environment =
        overlaidEnvironment(project.environment, {{"CMAKE_TOOLCHAIN_FILE", toolchain}});
    for (const char* name : {"conanbuild", "conanrun"}) {
        if (const QString script = fileBelow(folder, name + QString(onWindows ? ".bat" : ".sh"));
            !script.isEmpty()) {
            environment = afterScript(script, folder, environment, log.stop());
        }
    }
    return environment;
}

} // namespace shakedown
