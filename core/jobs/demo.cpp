#include "jobs/demo.h"

#include "git/new_repository.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QDirIterator>

namespace shakedown {
namespace {

PlannedCommit commitOf(const QString& branch, const QString& message) {
    const QString root = ":/demo/" + branch + "/";
    PlannedCommit commit{branch, message + "\n", {}};
    for (QDirIterator it(root, QDir::Files, QDirIterator::Subdirectories); it.hasNext();) {
        const QString path = it.next();
        commit.files.insert(path.mid(root.size()), readFile(path));
    }
    return commit;
}

} // namespace

void writeDemo(const QString& folder) {
    const auto anything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    const QFileInfo info(folder);
    if (folder.isEmpty() || (info.exists() && !(info.isDir() && QDir(folder).isEmpty(anything)))) {
        throw Error::input({.code = "folder-not-empty",
                            .summary = tr("“%1” is not an empty folder.").arg(folder),
                            .remedy = tr("Name a new or empty folder for the demo.")});
    }
    makeFolder(folder);
    writeRepository(folder, {commitOf("main", "Add dot products, statistics and matrices"),
                             commitOf("wrong-result", "Compute the variance in one pass"),
                             commitOf("slower", "Write the matrix product as in the textbook")});
}

QString ownDemo() {
    QString folder = dataHome() + "/demo/numkit";
    if (!QFile::exists(folder)) {
        const QString unfinished = folder + ".new";
        removePath(unfinished);
        writeDemo(unfinished);
        if (!QDir().rename(unfinished, folder)) {
            throwFileError(folder, tr("The folder could not be created."));
        }
        Project(folder).trust();
    }
    return folder;
}

} // namespace shakedown
