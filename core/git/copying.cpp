#include "git/copying.h"

#include "model/error.h"
#include "process/files.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace shakedown::git {
namespace {

/// Files here are named by their content, so one that exists needs no second look.
void copyMissing(const QString& from, const QString& to, const QRegularExpression& wanted,
                 const std::stop_token& stop) {
    QStringList names;
    for (QDirIterator it(from, QDir::Files, QDirIterator::Subdirectories); it.hasNext();) {
        const QString name = it.next().mid(from.size());
        if (wanted.match(name).hasMatch() && !QFile::exists(to + name)) {
            names << name;
        }
    }
    // An index makes its pack visible, so it comes last.
    std::ranges::partition(names, [](const QString& name) { return !name.endsWith(".idx"); });
    for (const QString& name : names) {
        throwIfCancelled(stop);
        makeFolder(QFileInfo(to + name).path());
        const QString partial = to + "/incoming";
        removePath(partial);
        // The user's git may repack meanwhile, which removes files.
        if (QFile file(from + name); !file.copy(partial) && file.exists()) {
            throwFileError(from + name, file.errorString());
        }
        QFile::rename(partial, to + name);
    }
}

QStringList linesIn(const QString& path) {
    return QString::fromUtf8(readFileOrEmpty(path)).split('\n', Qt::SkipEmptyParts);
}

void copyObjectFolder(const QString& folder, const QString& mirrorFolder, int depth,
                      const std::stop_token& stop) {
    static const QRegularExpression objectFile(
        R"(^/(?:[0-9a-f]{2}/[0-9a-f]{38}|pack/[^.].*\.(?:pack|idx|promisor))$)");
    copyMissing(folder, mirrorFolder + "/objects", objectFile, stop);
    constexpr int deepestAlternate = 5; // As in git.
    for (const QString& line : linesIn(folder + "/info/alternates")) {
        if (depth < deepestAlternate && !line.startsWith('#')) {
            copyObjectFolder(QDir::cleanPath(QDir(folder).filePath(line)), mirrorFolder, depth + 1,
                             stop);
        }
    }
}

/// A submodule's name may hold slashes, so its repository can lie several folders down.
QStringList repositoriesIn(const QString& folder) {
    if (QFile::exists(folder + "/HEAD") && QFile::exists(folder + "/objects")) {
        return QStringList(folder) + repositoriesIn(folder + "/modules");
    }
    QStringList found;
    const auto folders = QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    for (const QString& name : QDir(folder).entryList(folders)) {
        found += repositoriesIn(folder + "/" + name);
    }
    return found;
}

void copyHead(git_repository* from, git_repository* mirror) {
    Reference head;
    check(git_reference_lookup(head.out(), from, "HEAD"));
    if (const char* branch = git_reference_symbolic_target(head)) {
        pointHeadAt(mirror, branch);
    } else {
        setReference(mirror, "HEAD", hex(*git_reference_target(head)));
    }
}

} // namespace

void copyObjects(git_repository* from, const QString& mirrorFolder, const std::stop_token& stop) {
    static const QRegularExpression lfsFile("/[0-9a-f]{64}$");
    QStringList folders =
        repositoriesIn(QDir::cleanPath(QString::fromUtf8(git_repository_commondir(from))));
    if (git_repository_is_worktree(from) != 0) {
        folders += repositoriesIn(QString::fromUtf8(git_repository_path(from)) + "modules");
    }
    QStringList boundary = linesIn(mirrorFolder + "/shallow");
    for (const QString& folder : folders) {
        copyObjectFolder(folder + "/objects", mirrorFolder, 0, stop);
        copyMissing(folder + "/lfs/objects", mirrorFolder + "/lfs/objects", lfsFile, stop);
        boundary += linesIn(folder + "/shallow");
    }
    boundary.removeDuplicates();

    // A commit stops being a boundary once the user has deepened the clone past it.
    const Repository mirror = open(mirrorFolder);
    Odb objects;
    check(git_repository_odb(objects.out(), mirror));
    boundary.removeIf([&](const QString& id) {
        const git_oid oid = idOf(id);
        Commit commit;
        return git_commit_lookup(commit.out(), mirror, &oid) < 0 ||
               (git_commit_parentcount(commit) == 1 &&
                git_odb_exists(objects, git_commit_parent_id(commit, 0)) != 0);
    });
    if (boundary.isEmpty()) {
        removePath(mirrorFolder + "/shallow");
    } else {
        writeFile(mirrorFolder + "/shallow", boundary.join('\n').toUtf8() + '\n');
    }
}

void copyReferences(git_repository* from, git_repository* mirror) {
    const QString seenPrefix = "refs/seen/";
    const QMap<QString, QString> seen = referencesOf(mirror, seenPrefix);
    QMap<QString, QString> theirs;
    for (const char* prefix : {"refs/heads/", "refs/tags/", "refs/remotes/"}) {
        theirs.insert(referencesOf(from, prefix));
    }
    // Removals come first: `fix` may have made way for `fix/this`.
    for (const QString& marker : seen.keys()) {
        if (const QString name = marker.mid(seenPrefix.size()); !theirs.contains(name)) {
            git_reference_remove(mirror, qUtf8Printable(name)); // A fetch may have pruned it.
            check(git_reference_remove(mirror, qUtf8Printable(marker)));
        }
    }
    for (const auto& [name, id] : theirs.asKeyValueRange()) {
        if (seen.value(seenPrefix + name) != id) {
            setReference(mirror, name, id);
            setReference(mirror, seenPrefix + name, id);
        }
    }
    copyHead(from, mirror);
}

} // namespace shakedown::git
