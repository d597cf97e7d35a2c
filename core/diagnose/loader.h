// What the system's loader would load for a command, worked out without running it.
#pragma once

#include "binary/image.h"
#include "model/cause.h"

#include <QDir>

#include <map>
#include <stop_token>

namespace shakedown {

struct SearchFolder {
    /// Why it is searched.
    enum class Rule { Variable, ProgramFolder, WorkingFolder, System, Rpath, Runpath };

    QString path;
    Rule rule = Rule::Variable;
};

struct Loaded {
    QString name;
    qsizetype parent = -1; ///< The first that needs it, or the one whose needs it does not meet.
    LibraryState state = LibraryState::Found;
    QString path; ///< Empty if it is missing, or a part of Windows that is known by name.
    SearchFolder::Rule foundBy = SearchFolder::Rule::Variable;
    const Image* image = nullptr;
    bool delayed = false;
    QByteArrayList lacks;     ///< Exports, symbols or versions.
    bool mayGoUnused = false; ///< What it lacks is looked up only when it is first called.
    qsizetype lackedBy = -1;
    QList<SearchFolder> searched;

    /// The loader takes it, whatever it may lack.
    [[nodiscard]] bool isLoaded() const {
        return state == LibraryState::Found || state == LibraryState::Incomplete;
    }

    [[nodiscard]] bool isSystem() const {
        return state == LibraryState::Found && foundBy == SearchFolder::Rule::System;
    }
};

/// The program first, then its libraries in the order of loading.
using Loading = QList<Loaded>;

/// What differs from the command as it is, to see whether that would help.
struct LoadChange {
    QStringList folders;          ///< First in the search variable.
    QMap<QString, QString> files; ///< Used for these names, whatever the search would find.
};

/// Keeps each file and folder that it has read, and a Loading points into that.
class Loader {
public:
    explicit Loader(std::stop_token stop) : m_stop(std::move(stop)) {}

    /// Empty if the command's program is no image, or is for Linux and this is Windows.
    Loading load(const Command& command, const LoadChange& change = {});

    /// Null if the file is no image.
    const Image* imageAt(const QString& path);

    /// The file of this name in `folder`, or empty. PE names match in any case.
    QString fileIn(const QString& folder, const QString& name, ImageFormat format);

    /// Takes the first file along `folders` that suits `program`. Both systems pass over one for
    /// another architecture, and blame it only if there is no other.
    void search(Loaded& library, const QList<SearchFolder>& folders, const Image& program);

    /// The folders in which ld.so's cache has this name.
    QStringList cachedFolders(const QString& name);

    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }

private:
    std::stop_token m_stop;
    std::map<QString, std::optional<Image>> m_images;
    QHash<QString, QHash<QString, QString>> m_listings; ///< By folder, then by lower-case name.
    std::optional<QHash<QString, QStringList>> m_cache;
};

/// LD_LIBRARY_PATH, PATH or WINEPATH.
QString searchVariableOf(const Command& command, ImageFormat format);

/// Each system's rules. `loading` holds the program.
void loadWindowsLibraries(Loading& loading, Loader& loader, const Command& command,
                          const LoadChange& change);
void loadLinuxLibraries(Loading& loading, Loader& loader, const Command& command,
                        const LoadChange& change);

} // namespace shakedown
