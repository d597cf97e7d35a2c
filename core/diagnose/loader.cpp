#include "diagnose/loader.h"

#include "model/error.h"
#include "model/platform.h"
#include "process/programs.h"

#include <QRegularExpression>

namespace shakedown {

Loading Loader::load(const Command& command, const LoadChange& change) {
    const QString path = QDir(command.directory).absoluteFilePath(command.program);
    const Image* image = imageAt(path);
    if (image == nullptr || (onWindows && image->format == ImageFormat::Elf)) {
        return {};
    }
    Loading loading{{.name = QFileInfo(path).fileName(), .path = path, .image = image}};
    if (!image->damage.isEmpty()) {
        loading.first().state = LibraryState::Unreadable;
    } else if (image->format == ImageFormat::Pe) {
        loadWindowsLibraries(loading, *this, command, change);
    } else {
        loadLinuxLibraries(loading, *this, command, change);
    }
    return loading;
}

const Image* Loader::imageAt(const QString& path) {
    throwIfCancelled(m_stop);
    auto known = m_images.find(path);
    if (known == m_images.end()) {
        known = m_images.emplace(path, readImage(path)).first;
    }
    return known->second ? &*known->second : nullptr;
}

QString Loader::fileIn(const QString& folder, const QString& name, ImageFormat format) {
    QString actual = name;
    if (format == ImageFormat::Pe && !onWindows) {
        if (!m_listings.contains(folder)) {
            QHash<QString, QString>& listing = m_listings[folder];
            for (const QString& file : QDir(folder).entryList(QDir::Files, QDir::Unsorted)) {
                listing.insert(file.toLower(), file);
            }
        }
        actual = m_listings[folder].value(name.toLower(), name);
    }
    const QString path = QDir(folder).filePath(actual);
    return QFileInfo(path).isFile() ? path : QString();
}

void Loader::search(Loaded& library, const QList<SearchFolder>& folders, const Image& program) {
    library.state = LibraryState::Missing;
    library.searched = folders;
    for (const SearchFolder& folder : folders) {
        const QString path = fileIn(folder.path, library.name, program.format);
        if (path.isEmpty()) {
            continue;
        }
        const Image* image = imageAt(path);
        const bool readable =
            image != nullptr && image->format == program.format && image->damage.isEmpty();
        const bool foreign = readable && image->architecture() != program.architecture();
        if (foreign && library.state != LibraryState::Missing) {
            continue;
        }
        library.path = path;
        library.image = image;
        library.foundBy = folder.rule;
        if (!foreign) {
            library.state = readable ? LibraryState::Found : LibraryState::Unreadable;
            return;
        }
        library.state = LibraryState::WrongArchitecture;
    }
}

QStringList Loader::cachedFolders(const QString& name) {
    if (!m_cache) {
        static const QRegularExpression entry(R"(\t(\S+) \(.*\) => (.*)/)");
        m_cache.emplace();
        const QString listing = capture({"/sbin/ldconfig", {"-p"}}, m_stop).output;
        for (const QRegularExpressionMatch& match : entry.globalMatch(listing)) {
            (*m_cache)[match.captured(1)] << match.captured(2);
        }
    }
    return m_cache->value(name);
}

QString searchVariableOf(const Command& command, ImageFormat format) {
    if (format == ImageFormat::Elf) {
        return "LD_LIBRARY_PATH";
    }
    const bool underWine = command.wrapper.kind == LauncherKind::Wine ||
                           !command.launcher.isEmpty() || command.environment.contains("WINEPATH");
    return underWine && !onWindows ? "WINEPATH" : "PATH";
}

} // namespace shakedown
