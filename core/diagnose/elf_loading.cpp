// The GNU C library's search for shared objects, as ld.so(8) describes it.
#include "diagnose/loader.h"

#include "model/environment.h"

#include <QRegularExpression>
#include <QSysInfo>

namespace shakedown {
namespace {

qsizetype sharedStart(const QByteArray& one, const QByteArray& other) {
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

class LinuxLoad {
public:
    LinuxLoad(Loading& loading, Loader& loader, const Command& command, const LoadChange& change)
        : m_loading(loading), m_loader(loader), m_command(command), m_change(change),
          m_program(*loading.first().image) {}

    void run() {
        if (!m_program.soname.isEmpty()) {
            m_positions.insert(m_program.soname, 0);
        }
        if (!m_program.interpreter.isEmpty()) {
            m_loading[need(0, m_program.interpreter)].foundBy = SearchFolder::Rule::System;
        }
        for (const QString& name :
             variable("LD_PRELOAD").split(QRegularExpression("[: ]"), Qt::SkipEmptyParts)) {
            // One that cannot be loaded is only warned of.
            if (find({.name = name, .parent = 0}).state == LibraryState::Found) {
                need(0, name);
            }
        }
        for (qsizetype at = 0; at < m_loading.size(); ++at) {
            if (!m_loading[at].isLoaded()) {
                continue;
            }
            for (const Import& import : m_loading[at].image->imports) {
                checkVersions(need(at, import.library), import, at);
            }
        }
        checkSymbols();
    }

private:
    [[nodiscard]] QString variable(const QString& name) const {
        return m_command.unset.contains(name) ? m_command.environment.value(name)
                                              : variableOf(m_command.environment, name);
    }

    /// An empty folder is the working folder. The program's origin is that of its real file.
    [[nodiscard]] QString expanded(QString path, qsizetype owner) const {
        static const QRegularExpression origin(R"(\$(?:ORIGIN\b|\{ORIGIN\}))");
        static const QRegularExpression platform(R"(\$(?:PLATFORM\b|\{PLATFORM\}))");
        static const QRegularExpression lib(R"(\$(?:LIB\b|\{LIB\}))");
        const QFileInfo file(m_loading[owner].path);
        const QString system = QFileInfo(m_program.interpreter).canonicalPath();
        path = path.split(origin).join(owner == 0 ? file.canonicalPath() : file.path());
        path = path.split(platform).join(QSysInfo::currentCpuArchitecture());
        path = path.split(lib).join(system.mid(system.indexOf("/lib") + 1));
        const QFileInfo folder(QDir(m_command.directory).absoluteFilePath(path));
        // `..` after a link goes up from where the link leads.
        return path.contains("..") && folder.exists() ? folder.canonicalFilePath()
                                                      : QDir::cleanPath(folder.filePath());
    }

    [[nodiscard]] QList<SearchFolder> foldersFor(const Loaded& library) const {
        using Rule = SearchFolder::Rule;
        QList<SearchFolder> folders;
        const auto add = [&](const QStringList& paths, qsizetype owner, Rule rule) {
            for (const QString& path : paths) {
                const QString folder = expanded(path, owner);
                folders << SearchFolder{folder, rule};
                // The loader prefers these where the processor allows, which is not known here.
                const QDir levels(folder + "/glibc-hwcaps");
                for (const QString& level : levels.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                    folders << SearchFolder{levels.filePath(level), rule};
                }
            }
        };
        const Image& parent = *m_loading[library.parent].image;
        for (qsizetype at = library.parent; at >= 0 && parent.runpath.isEmpty();
             at = m_loading[at].parent) {
            add(m_loading[at].image->rpath, at, Rule::Rpath);
        }
        add(m_change.folders, 0, Rule::Variable);
        if (const QString value = variable("LD_LIBRARY_PATH"); !value.isEmpty()) {
            add(value.split(QRegularExpression("[:;]")), 0, Rule::Variable);
        }
        add(parent.runpath, library.parent, Rule::Runpath);
        if (!parent.skipsSystemFolders) {
            QStringList system = m_loader.cachedFolders(library.name);
            system << QFileInfo(m_program.interpreter).canonicalPath()
                   << (m_program.bits == 64 ? "/usr/lib64" : "/usr/lib32") << "/lib" << "/usr/lib";
            system.removeAll({});
            add(system, 0, Rule::System);
        }
        return folders;
    }

    [[nodiscard]] Loaded find(Loaded library) const {
        const QString name = library.name;
        if (m_change.files.contains(name) || name.contains('/')) {
            const QFileInfo file(m_change.files.value(name, expanded(name, library.parent)));
            library.name = file.fileName();
            m_loader.search(library, {{file.path(), SearchFolder::Rule::Rpath}}, m_program);
            library.name = name;
        } else {
            m_loader.search(library, foldersFor(library), m_program);
            if (library.state == LibraryState::Found && library.image->isProgram) {
                library.state = LibraryState::Unreadable;
            }
        }
        return library;
    }

    qsizetype need(qsizetype parent, const QString& name) {
        if (!m_positions.contains(name)) {
            m_positions.insert(name, m_loading.size());
            m_loading << find({.name = name, .parent = parent});
            if (const qsizetype at = m_loading.size() - 1;
                m_loading[at].isLoaded() && !m_positions.contains(m_loading[at].image->soname)) {
                m_positions.insert(m_loading[at].image->soname, at);
            }
        }
        return m_positions[name];
    }

    void lack(qsizetype at, const QByteArray& what, qsizetype user) {
        m_loading[at].state = LibraryState::Incomplete;
        m_loading[at].lacks << what;
        m_loading[at].lackedBy = user;
    }

    /// A library that has no versions at all is only warned of.
    void checkVersions(qsizetype at, const Import& import, qsizetype user) {
        for (const QByteArray& version : import.needs) {
            if (m_loading[at].isLoaded() && !m_loading[at].image->versions.isEmpty() &&
                !m_loading[at].image->versions.contains(version)) {
                lack(at, version, user);
            }
        }
    }

    /// A symbol does not say where it should be. This takes the library with the likeliest names.
    [[nodiscard]] qsizetype likelyHome(const QByteArray& symbol, qsizetype user) const {
        qsizetype best = user;
        std::pair<bool, qsizetype> bestScore{false, -1};
        for (const Import& import : m_loading[user].image->imports) {
            const qsizetype at = m_positions[import.library];
            std::pair<bool, qsizetype> score{!m_loading[at].isSystem(), 0};
            for (const QByteArray& name : m_loading[at].image->exports) {
                score.second = std::max(score.second, sharedStart(name, symbol));
            }
            if (score > bestScore) {
                best = at;
                bestScore = score;
            }
        }
        return best;
    }

    /// A library may leave symbols to the program that loads it, so only a program is checked.
    void checkSymbols() {
        if (!m_program.isProgram || std::ranges::any_of(m_loading, [](const Loaded& one) {
                return one.state != LibraryState::Found || !one.image->listsSymbols;
            })) {
            return;
        }
        for (qsizetype user = 0; user < m_loading.size(); ++user) {
            qsizetype home = -1;
            for (const QByteArray& symbol : m_loading[user].image->undefined) {
                if (std::ranges::none_of(std::as_const(m_loading), [&symbol](const Loaded& one) {
                        // One with no version serves for any.
                        return one.image->exports.contains(symbol) ||
                               one.image->exports.contains(symbol.left(symbol.indexOf('@') + 1));
                    })) {
                    home = home < 0 ? likelyHome(symbol, user) : home;
                    lack(home, symbol, user);
                    m_loading[home].mayGoUnused = true;
                }
            }
        }
    }

    Loading& m_loading;
    Loader& m_loader;
    const Command& m_command;
    const LoadChange& m_change;
    const Image& m_program;
    QHash<QString, qsizetype> m_positions; ///< By each name that was asked for, and by soname.
};

} // namespace

void loadLinuxLibraries(Loading& loading, Loader& loader, const Command& command,
                        const LoadChange& change) {
    LinuxLoad(loading, loader, command, change).run();
}

} // namespace shakedown
