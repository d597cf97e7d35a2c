#include "environment/prefix.h"

#include "binary/image.h"
#include "model/environment.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

QStringList existingIn(const QString& root, const QStringList& below) {
    QStringList folders;
    for (const QString& name : below) {
        folders += foldersMatching(root, name);
    }
    return folders;
}

QFileInfoList sharedFilesIn(const QString& folder) {
    return QDir(folder).entryInfoList({"*.so", "*.so.*", "*.dll"}, QDir::Files);
}

/// Without the import libraries of DLLs.
QFileInfoList staticFilesIn(const QString& root) {
    const QMap<QString, QString> shared = sharedLibrariesIn(root);
    QFileInfoList files;
    for (const QString& folder : existingIn(root, {".", "lib", "lib64", "lib/*-linux-*"})) {
        files += QDir(folder).entryInfoList({"*.a", "*.lib"}, QDir::Files);
    }
    files.removeIf([&shared](const QFileInfo& info) {
        return info.fileName().endsWith(".dll.a") ||
               shared.contains(info.completeBaseName() + ".dll");
    });
    return files;
}

/// All that a build may compile, link, run or read, by its path in the root. That leaves out shared
/// libraries, what only describes them, and documentation.
QMap<QString, QString> builtInFilesOf(const QString& root) {
    static const QRegularExpression aside(
        R"(\.(?:so(?:\.\d+)*|dll|dll\.a|lib|pdb|pc|cmake|la)\z|)"
        R"(\A/(?:\.git|info|share/(?:doc|man|licenses)|(?:LICEN[CS]E|README|COPYING)[^/]*)\z)");
    QMap<QString, QString> files;
    walkFolder(root, [&](const QFileInfo& info) {
        const QString path = info.filePath().mid(root.size());
        if (!path.contains(aside) && info.isFile()) {
            files.insert(path, info.filePath());
        }
        return !path.contains(aside);
    });
    for (const QFileInfo& info : staticFilesIn(root)) {
        files.insert(info.filePath().mid(root.size()), info.filePath());
    }
    return files;
}

/// Compilers end AVX code with vzeroupper. Its three bytes turn up by chance once in 16 MB.
bool usesAvx(const QString& library) {
    QFile file(library);
    const uchar* mapped = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    const QByteArrayView content(mapped, mapped != nullptr ? file.size() : 0);
    const QByteArrayView vzeroupper("\xC5\xF8\x77");
    qsizetype at = -1;
    for (qint64 needed = 1 + (content.size() >> 22); needed > 0; --needed) {
        at = content.indexOf(vzeroupper, at + 1);
        if (at < 0) {
            return false;
        }
    }
    return true;
}

} // namespace

Variables withLeading(Variables environment, const QString& name, const QStringList& folders) {
    if (folders.isEmpty()) {
        return environment;
    }
    QStringList all = folders;
    std::ranges::transform(all, all.begin(), QDir::toNativeSeparators);
    all << variableOf(environment, name);
    all.removeAll({});
    return overlaidEnvironment(std::move(environment), {{name, all.join(QDir::listSeparator())}});
}

Variables withPrefix(Variables environment, const QString& root) {
    environment = withLeading(environment, "PATH", existingIn(root, {"bin"}));
    environment = withLeading(environment, "PKG_CONFIG_PATH",
                              existingIn(root, {"lib/pkgconfig", "lib64/pkgconfig",
                                                "lib/*-linux-*/pkgconfig", "share/pkgconfig"}));
    return withLeading(environment, "CMAKE_PREFIX_PATH", {root});
}

bool looksLikePrefix(const QString& root) {
    return !existingIn(root, {"include", "lib", "lib64", "bin", "share", "cmake"}).isEmpty() ||
           !QDir(root)
                .entryList({"*.so*", "*.dll", "*.a", "*.lib", "*.h", "*.hpp", "*Config.cmake",
                            "*-config.cmake"})
                .isEmpty();
}

QString stemOfLibrary(const QString& fileName) {
    static const QRegularExpression dressing(R"(\Alib|(?:-[\d.]+)?\.(?:so|a|dll|lib)(?:\..*)?\z)");
    return fileName.toLower().remove(dressing);
}

QStringList libraryStemsIn(const QString& root) {
    QStringList stems = sharedLibrariesIn(root).keys();
    for (const QFileInfo& info : staticFilesIn(root)) {
        stems << info.fileName();
    }
    std::ranges::transform(stems, stems.begin(), stemOfLibrary);
    return stems;
}

bool hasOnlySharedLibraries(const QString& root) {
    return !sharedLibrariesIn(root).isEmpty() && staticFilesIn(root).isEmpty();
}

QStringList libraryFoldersIn(const QString& root) {
    QStringList folders =
        existingIn(root, {"lib", "lib64", "lib/*-linux-*", "lib/x64", "bin", "bin/x64", "."});
    folders.removeIf([](const QString& folder) { return sharedFilesIn(folder).isEmpty(); });
    return folders;
}

QMap<QString, QString> sharedLibrariesIn(const QString& root) {
    QMap<QString, QString> libraries;
    for (const QString& folder : libraryFoldersIn(root)) {
        for (const QFileInfo& info : sharedFilesIn(folder)) {
            if (!libraries.contains(info.fileName())) {
                libraries.insert(info.fileName(), info.filePath());
            }
        }
    }
    return libraries;
}

bool areInterchangeable(const QString& root, const QString& other) {
    // Programs ask for libfoo.so.1, so the two may differ in the name libfoo.so.1.2.3.
    const auto namesIn = [](const QString& folder) {
        static const QRegularExpression release(R"((\.so\.\d+)\..*)");
        QStringList names = sharedLibrariesIn(folder).keys().replaceInStrings(release, "\\1");
        names.removeDuplicates();
        return names;
    };
    if (namesIn(root).isEmpty() || namesIn(root) != namesIn(other)) {
        return false;
    }
    const QMap<QString, QString> ours = builtInFilesOf(root);
    const QMap<QString, QString> theirs = builtInFilesOf(other);
    return ours.keys() == theirs.keys() && std::ranges::equal(ours, theirs, haveSameContent);
}

QString stateOfBuiltInFiles(const QString& root) {
    QString lines;
    for (const QString& path : builtInFilesOf(root)) {
        const QFileInfo info(path);
        lines += path + ' ' + QString::number(info.size()) + ' ' +
                 QString::number(info.lastModified().toMSecsSinceEpoch()) + '\n';
    }
    return digestOf(lines.toUtf8());
}

bool lacksAvx(const QString& root) {
    const QStringList shared = sharedLibrariesIn(root).values();
    QStringList all = shared;
    std::ranges::transform(staticFilesIn(root), std::back_inserter(all), &QFileInfo::filePath);
    if (all.isEmpty() || std::ranges::any_of(all, usesAvx)) {
        return false;
    }
    const std::optional<Image> image = readImage(shared.value(0));
    return !image || (image->processor == "x86" && image->bits == 64);
}

} // namespace shakedown
