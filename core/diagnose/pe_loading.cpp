// Windows' search for DLLs, in its default "safe" order, and Wine's, which is the same.
#include "diagnose/loader.h"

#include "model/environment.h"
#include "model/platform.h"
#include "process/files.h"

#include <QRegularExpression>
#include <QSettings>

namespace shakedown {
namespace {

/// For where there is no Windows folder to look in.
bool comesWithWindows(const QString& name) {
    static const QStringList names = QString(readFile(":/diagnosis/windows_libraries.txt"))
                                         .remove(QRegularExpression("#.*"))
                                         .simplified()
                                         .split(' ');
    return name.endsWith(".dll") ? names.contains(name.chopped(4)) : names.contains(name);
}

/// The loader takes these from the system, whatever else has their name.
bool needsNoSearch(const QString& name) {
    static const QStringList known = [] {
        QStringList files;
        if (onWindows) {
            const QSettings key(
                R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Session Manager\KnownDLLs)",
                QSettings::NativeFormat);
            for (const QString& value : key.childKeys()) {
                files << key.value(value).toString().toLower();
            }
        }
        return files;
    }();
    return name.startsWith("api-ms-") || name.startsWith("ext-ms-") || known.contains(name);
}

class WindowsLoad {
public:
    WindowsLoad(Loading& loading, Loader& loader, const Command& command, const LoadChange& change)
        : m_loading(loading), m_loader(loader), m_command(command), m_change(change),
          m_program(*loading.first().image), m_prefix(command.environment.value("WINEPREFIX")) {
        using enum SearchFolder::Rule;
        m_positions.insert(loading.first().name.toLower(), 0);
        m_folders << SearchFolder{QFileInfo(loading.first().path).path(), ProgramFolder};
        const QString windows = onWindows ? QDir::cleanPath(qEnvironmentVariable("SystemRoot"))
                                          : m_prefix + "/drive_c/windows";
        m_hasWindows = QFileInfo(windows).isDir();
        if (m_hasWindows) {
            for (const char* below :
                 {m_program.bits == 32 ? "/syswow64" : "/system32", "/system", ""}) {
                m_folders << SearchFolder{windows + below, System};
            }
        }
        if (!command.directory.isEmpty()) {
            m_folders << SearchFolder{command.directory, WorkingFolder};
        }
        for (const QString& folder : change.folders + pathFolders()) {
            m_folders << SearchFolder{folder, Variable};
        }
    }

    /// What is needed to start comes first, so that a library which is needed both ways counts so.
    void run() {
        for (const bool delayed : {false, true}) {
            for (qsizetype at = 0; at < m_loading.size(); ++at) {
                const Loaded library = m_loading[at];
                if (library.image == nullptr || library.isSystem() || !library.isLoaded()) {
                    continue;
                }
                for (const Import& import : library.image->imports) {
                    if ((import.delayed || library.delayed) == delayed) {
                        need(at, import, delayed);
                    }
                }
            }
        }
    }

private:
    /// On Linux the PATH that Shakedown inherits is no Windows program's.
    [[nodiscard]] QStringList pathFolders() const {
        static const QRegularExpression drive("^[A-Za-z]:");
        const QString name = searchVariableOf(m_command, ImageFormat::Pe);
        QString value = variableOf(m_command.environment, onWindows ? name : "WINEPATH");
        for (const auto& [key, given] : m_command.environment.asKeyValueRange()) {
            if (!onWindows && key.compare(name, Qt::CaseInsensitive) == 0) {
                value = given;
            }
        }
        const bool colons = !onWindows && !value.contains(';') && !value.contains(drive);
        QStringList folders = value.remove('"').split(colons ? ':' : ';', Qt::SkipEmptyParts);
        for (QString& folder : folders) {
            folder.replace('\\', '/');
            if (!onWindows && folder.contains(drive)) {
                const QString letter = folder.left(2).toLower();
                folder = (letter == "z:" ? "" : m_prefix + "/dosdevices/" + letter) + folder.mid(2);
            }
            folder = QDir::cleanPath(QDir(m_command.directory).absoluteFilePath(folder));
        }
        return folders;
    }

    [[nodiscard]] Loaded find(Loaded library) const {
        const QString name = library.name.toLower();
        if (const QString forced = m_change.files.value(library.name); !forced.isEmpty()) {
            m_loader.search(library, {{QFileInfo(forced).path()}}, m_program);
        } else if (needsNoSearch(name) ||
                   (!m_hasWindows && comesWithWindows(name) &&
                    m_loader.fileIn(m_folders.first().path, name, ImageFormat::Pe).isEmpty())) {
            library.foundBy = SearchFolder::Rule::System;
        } else {
            m_loader.search(library, m_folders, m_program);
        }
        return library;
    }

    void need(qsizetype parent, const Import& import, bool delayed) {
        const QString name =
            import.library.contains('.') ? import.library : import.library + ".dll";
        if (!m_positions.contains(name.toLower())) {
            m_positions.insert(name.toLower(), m_loading.size());
            m_loading << find({.name = name, .parent = parent, .delayed = delayed});
        }
        const qsizetype at = m_positions[name.toLower()];
        const Image* image = m_loading[at].image;
        if (image == nullptr || image->fromWine || !m_loading[at].isLoaded() ||
            delayed != m_loading[at].delayed) {
            return;
        }
        for (const QByteArray& symbol : import.needs) {
            if (!image->exports.contains(symbol)) {
                m_loading[at].state = LibraryState::Incomplete;
                m_loading[at].lacks << symbol;
                m_loading[at].lackedBy = parent;
            } else if (!m_loading[at].isSystem()) {
                forward(at, image->forwards.value(symbol), delayed);
            }
        }
    }

    /// `target` is `library.name`, or empty for an export that is the library's own.
    void forward(qsizetype from, const QByteArray& target, bool delayed) {
        constexpr int longestChain = 32; // Forwards can go round in a circle.
        const qsizetype dot = target.lastIndexOf('.');
        if (dot > 0 && m_forwarding < longestChain) {
            ++m_forwarding;
            need(from, {QString::fromLatin1(target.left(dot)), {target.mid(dot + 1)}}, delayed);
            --m_forwarding;
        }
    }

    Loading& m_loading;
    Loader& m_loader;
    const Command& m_command;
    const LoadChange& m_change;
    const Image& m_program;
    QString m_prefix; ///< Wine's.
    bool m_hasWindows = false;
    QList<SearchFolder> m_folders;
    QHash<QString, qsizetype> m_positions; ///< By lower-case name.
    int m_forwarding = 0;
};

} // namespace

void loadWindowsLibraries(Loading& loading, Loader& loader, const Command& command,
                          const LoadChange& change) {
    WindowsLoad(loading, loader, command, change).run();
}

} // namespace shakedown
