#include "jobs/library_switch.h"

#include "building/build_folder.h"
#include "diagnose/loader.h"
#include "environment/launchers.h"
#include "environment/prefix.h"
#include "formats/json.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"

namespace shakedown {
namespace {

struct LibraryUse {
    int images = 0;
    int users = 0;
    QStringList strays; ///< "test loads /usr/lib/libz.so.1".
};

QStringList builtImagesOf(const RevisionSettings& settings) {
    const BuildSettings& build = settings.build;
    QStringList images;
    const auto visit = [&](const QFileInfo& info) {
        const QString name = info.fileName();
        if (!isLink(info) && info.isFile() &&
            (info.isExecutable() || name.contains(".so") || name.endsWith(".exe") ||
             name.endsWith(".pyd")) &&
            !build.trackedFiles.contains(relativeIfInside(build.checkout, info.filePath())) &&
            looksLikeImage(info.filePath())) {
            images << info.filePath();
        }
        return name != "CMakeFiles" && name != ".git" && name != "vcpkg_installed";
    };
    walkFolder(build.folder, visit);
    if (settings.system == BuildSystem::Make || settings.system == BuildSystem::Command) {
        walkFolder(build.checkout, visit);
    }
    return images;
}

LibraryUse useOf(const QString& root, const RevisionSettings& settings, Command start,
                 const std::stop_token& stop) {
    QMap<QString, QString> chosen;
    for (const auto& [name, path] : sharedLibrariesIn(root).toStdMap()) {
        chosen.insert(name.toLower(), QFileInfo(path).canonicalFilePath());
    }
    const QStringList stems = libraryStemsIn(root);
    LibraryUse use;
    // Bazel's folder holds a whole JDK, and a container has a loader of its own.
    if (stems.isEmpty() || settings.system == BuildSystem::Bazel || settings.launcher.isolates()) {
        return use;
    }
    Loader loader(stop);
    QHash<QString, bool> isRight;
    for (const QString& image : builtImagesOf(settings)) {
        ++use.images;
        start.program = image;
        for (const Loaded& library : loader.load(start).mid(1)) {
            const QString wanted = chosen.value(library.name.toLower());
            // Another version of it counts if the project links that, and not some other library.
            const bool linksOther =
                library.parent == 0 && stems.contains(stemOfLibrary(library.name));
            if ((wanted.isEmpty() && !linksOther) || library.path.isEmpty()) {
                continue;
            }
            if (!isRight.contains(library.path)) {
                isRight[library.path] = QFileInfo(library.path).canonicalFilePath() == wanted ||
                                        haveSameContent(library.path, wanted);
            }
            ++use.users;
            if (!isRight[library.path]) {
                use.strays << tr("%1 loads %2").arg(QFileInfo(image).fileName(), library.path);
            }
        }
    }
    return use;
}

/// Empty if it is seen to be used, or nothing tells.
QString doubtAbout(const DependencyUse& use, const LibraryUse& seen,
                   const RevisionSettings& settings) {
    if (seen.users > 0) {
        return {};
    }
    // Ninja escapes spaces and colons, so only the end of the path is looked for.
    const QByteArray mention = use.root.section('/', -2).section(' ', -1).toUtf8();
    const QString& folder = settings.build.folder;
    const bool isLibrary =
        QFileInfo::exists(use.root + "/include") || !libraryStemsIn(use.root).isEmpty();
    if (settings.system == BuildSystem::CMake && isLibrary &&
        !fileContainsAny(folder + "/CMakeCache.txt", {mention}) &&
        !fileContainsAny(folder + "/build.ninja", {mention})) {
        return tr("the build does not mention its folder");
    }
    const bool mustBeLoaded = hasOnlySharedLibraries(use.root);
    return seen.images > 0 && mustBeLoaded ? tr("no built program loads any of its libraries")
                                           : QString();
}

QString builtAgainstRecord(const RevisionSettings& settings) {
    return settings.build.folder + ".dependencies.json";
}

} // namespace

BuiltAgainst::BuiltAgainst(const RevisionSettings& settings, const RunRequest& request)
    : m_settings(settings),
      m_inputs(digestOf(jsonText({settings.build.trackedFiles, settings.build.defines,
                                  settings.toolchain, settings.build.compileFlags}))) {
    using enum BuildSystem;
    const QString path = builtAgainstRecord(settings);
    const Json record = QFile::exists(path) ? parseJson(readFile(path)) : Json();
    m_maySwitch =
        textOf(record, "inputs") == m_inputs && !request.clean && !request.timeBuild &&
        (settings.system == CMake || settings.system == Meson || settings.system == Cargo);
    m_earlier = record.is_object() ? record.value("dependencies", m_earlier) : m_earlier;
}

DependencyUse BuiltAgainst::toBuildAgainst(const ChosenDependency& dependency,
                                           const DependencyUse& use, const std::stop_token& stop) {
    const QStringList recorded = m_earlier.value(use.name);
    const DependencyUse earlier{
        .name = use.name, .choice = recorded.value(0), .root = recorded.value(1)};
    bool switches =
        m_maySwitch && earlier.choice != use.choice && !earlier.root.isEmpty() &&
        !use.root.isEmpty() &&
        dependency.offers.value(earlier.choice).defines == dependency.choice().defines &&
        areInterchangeable(earlier.root, use.root) &&
        recorded.value(2) == stateOfBuiltInFiles(earlier.root);
    if (switches) {
        const Variables environment = withLibraryFolders(
            m_settings.build.environment, libraryFoldersIn(use.root), m_settings.launcher);
        const LibraryUse seen =
            useOf(use.root, m_settings,
                  {.environment = environment, .wrapper = m_settings.launcher}, stop);
        switches = seen.users > 0 && seen.strays.isEmpty();
    }
    const DependencyUse& built = switches ? earlier : use;
    m_now.insert(use.name, {built.choice, built.root,
                            built.root.isEmpty() ? QString() : stateOfBuiltInFiles(built.root)});
    return built;
}

void BuiltAgainst::save() const {
    if (m_now.isEmpty() && m_earlier.isEmpty()) {
        return;
    }
    // Build tools go by file times, and a file that replaces another may be the older one.
    if (m_now != m_earlier) {
        forgetContent(m_settings.build.folder);
        removePath(m_settings.build.folder);
    }
    writeFile(builtAgainstRecord(m_settings),
              jsonText({{"inputs", m_inputs}, {"dependencies", m_now}}));
}

std::vector<Diagnosis> checkDependenciesInUse(const RevisionSettings& settings,
                                              const Command& start, const std::stop_token& stop) {
    std::vector<Diagnosis> doubts;
    for (const DependencyUse& use : settings.dependencies) {
        if (use.root.isEmpty()) {
            continue;
        }
        const LibraryUse seen = useOf(use.root, settings, start, stop);
        if (!seen.strays.isEmpty()) {
            throw Error::blocked(
                {.code = "dependency-not-used",
                 .summary =
                     tr("The tests would not run with the chosen %1 (%2), but with another copy.")
                         .arg(use.name, use.choice),
                 .evidence = seen.strays.mid(0, 10),
                 .remedy =
                     tr("Give the dependency the define or variable by which the project finds "
                        "it, and remove any library folder of the target that hides it.")});
        }
        if (const QString doubt = doubtAbout(use, seen, settings); !doubt.isEmpty()) {
            doubts.push_back(
                {.code = "dependency-unused",
                 .summary = tr("The chosen %1 (%2) may not have been tested: %3.")
                                .arg(use.name, use.choice, doubt),
                 .remedy = tr("Check that it is the right one, and give it the define by "
                              "which the project finds it.")});
        }
    }
    return doubts;
}

} // namespace shakedown
